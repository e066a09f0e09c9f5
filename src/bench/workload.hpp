// The flow that a benchmark runs: the user's case, or a cavity of a given size.
#pragma once

#include "io/case_file.hpp"
#include "io/phase_timers.hpp"

namespace thalweg {

struct WorkloadOptions {
  std::string case_file;  ///< If empty, a lid-driven cavity on irregular tetrahedra.
  std::vector<std::string> overrides;
  double nodes = 5e5;  ///< Of the cavity, roughly.
  int steps = 10;
};

/// A unit cube of about so many nodes.
MeshOptions cube_of_tetrahedra(double nodes);

/// Collective.
Case make_workload(const Communicator& ranks, const WorkloadOptions& options);

/// Steps until recycled solutions, graphs and halo buffers are all in use.
void warm_up(Flow& flow);

struct TimedSteps {
  double seconds = 0, iterations = 0;  ///< For each step.
  std::vector<PhaseSpread> phases;     ///< Of all steps.
};

/// Collective.
TimedSteps time_steps(const Communicator& ranks, Executor& executor, Flow& flow, int steps);

}  // namespace thalweg
