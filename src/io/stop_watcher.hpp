// Decides between steps whether a run has to stop early, or is due a checkpoint by the clock.
#pragma once

#include "io/run_output.hpp"

namespace thalweg {

/// From now on SIGTERM, SIGUSR1 and a first SIGINT are noted for a StopWatcher, and do not end the process.
void catch_stop_signals();

class StopWatcher {
 public:
  /// `job` has run since the program started.
  StopWatcher(Communicator ranks, const Case& settings, const Stopwatch& job)
      : ranks_(std::move(ranks)), settings_(settings), job_(job) {}

  /// Collective. Writes the checkpoint that is due, if any, and returns why the run must stop, if it must.
  std::optional<std::string> before_step(RunOutput& output);

 private:
  Communicator ranks_;
  const Case& settings_;
  Stopwatch job_;
  Stopwatch since_last_call_;
  double longest_step_seconds_ = 0;
};

}  // namespace thalweg
