// When each timer ran, in the trace format that Perfetto and Chrome open.
#pragma once

#include "comm/communicator.hpp"
#include "core/timer.hpp"

namespace thalweg {

class Timeline final : public TimerObserver {
 public:
  /// Collective: the ranks start their clocks together.
  Timeline(Communicator ranks, const TimerTree& tree);

  void opened(int phase) override;
  void closed(int phase) override;

  /// Collective. Each rank is a process of the trace.
  [[nodiscard]] std::string trace() const;

 private:
  struct Span {
    int phase;
    double start, end;
  };

  Communicator ranks_;
  const TimerTree& tree_;
  Stopwatch clock_;
  std::vector<double> starts_;
  std::vector<Span> spans_;
};

}  // namespace thalweg
