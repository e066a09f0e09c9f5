// thalweg bench kernels: each kernel of a step against the memory bandwidth.
#pragma once

#include "bench/workload.hpp"

namespace thalweg {

struct KernelBenchOptions {
  WorkloadOptions workload;
  int stream_megabytes = 768;  ///< Of the arrays on which the bandwidth is measured; far more than any cache.
};

/// Collective. The figures are the root's, while all ranks work.
Json bench_kernels(const KernelBenchOptions& options, const Communicator& ranks, Executor& executor);

}  // namespace thalweg
