// How benchmarks read the clock.
#pragma once

#include <functional>

#include "comm/communicator.hpp"
#include "device/executor.hpp"

namespace thalweg {

/// Collective: the least time of `repeats` calls, on the slowest rank, including what `work` queued on the executor.
double best_seconds(const Communicator& ranks, Executor& executor, int repeats, const std::function<void()>& work);

}  // namespace thalweg
