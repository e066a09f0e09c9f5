// thalweg bench solve: a pressure solve to 1e-8, and its product against the vendor's.
#pragma once

#include "bench/workload.hpp"

namespace thalweg {

/// Collective. Takes the Laplacian of the workload's mesh, closed on all sides.
Json bench_solve(const WorkloadOptions& options, const Communicator& ranks, Executor& executor);

}  // namespace thalweg
