// The timer tree of a run on all ranks: host and device time of each phase, and its spread.
#pragma once

#include <optional>

#include "device/gpu/device_clock.hpp"
#include "device/profiler_ranges.hpp"
#include "io/json.hpp"
#include "io/timeline.hpp"

namespace thalweg {

/// Seconds, over the ranks. A rank that never entered the phase counts as zero.
struct PhaseSpread {
  std::string path;  ///< Names from the outermost, joined by '/'.
  int depth = 0;
  Offset calls = 0;  ///< On the rank that made most.
  double min = 0, mean = 0, max = 0, deviation = 0;
  std::optional<double> device;  ///< The mean time between events in the device's stream.

  [[nodiscard]] std::string name() const { return path.substr(path.rfind('/') + 1); }
  /// A host that only queues work spends its time in whichever phase waits, so the device's time tells more.
  [[nodiscard]] double best_guess() const { return device.value_or(mean); }
};

/// Collects this thread's timers for as long as it lives. All calls are collective.
class PhaseTimers final : private TimerObserver {
 public:
  PhaseTimers(const Communicator& ranks, Executor& executor, bool with_timeline = false);

  /// Each phase is followed by those inside it.
  [[nodiscard]] std::vector<PhaseSpread> spread();
  /// Logs the tree and returns what timers.json holds.
  Json report(GlobalIndex nodes, Offset steps);
  [[nodiscard]] const std::optional<Timeline>& timeline() const { return timeline_; }

 private:
  /// An event ends a chain of launches that could be replayed as a graph, so inner phases get none.
  static constexpr int depths_on_device = 3;

  void opened(int phase) override;
  void closed(int phase) override;

  Communicator ranks_;
  TimerTree tree_;
  ProfilerRanges ranges_;
  std::optional<Timeline> timeline_;
  std::optional<DeviceClock> device_clock_;
  int depth_ = 0;
};

/// The sum of best_guess() over the phases of this name, wherever they lie in the tree.
double seconds_in(std::span<const PhaseSpread> phases, std::string_view name);

}  // namespace thalweg
