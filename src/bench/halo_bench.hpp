// thalweg bench halo: the experiment of the CFD Proxy benchmark, a gradient and a halo exchange on each level of a
// multigrid V cycle, for every transport.
#pragma once

#include "bench/workload.hpp"

namespace thalweg {

struct HaloBenchOptions {
  double nodes = 1e5;  ///< Of the finest level; each further one has an eighth as many.
  int levels = 4;
  int cycles = 10;
};

/// Collective. Fails with ExitCode::mismatch if two transports give different gradients.
Json bench_halo(const HaloBenchOptions& options, const Communicator& ranks, Executor& executor);

}  // namespace thalweg
