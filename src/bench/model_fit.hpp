// Fits the phase model to short runs.
#pragma once

#include "bench/step_model.hpp"
#include "bench/workload.hpp"

namespace thalweg {

/// Collective. Each workload runs at its own pressure tolerance and at a tighter one, which tells the cost of an
/// iteration from that of a step. The largest must come last.
StepModel fit_step_model(std::span<const WorkloadOptions> workloads, const Communicator& ranks, Executor& executor);

}  // namespace thalweg
