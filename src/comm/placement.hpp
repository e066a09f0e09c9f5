// Gives each rank its threads and its device, and says who got what.
#pragma once

#include <string_view>

#include "comm/communicator.hpp"
#include "core/cpus.hpp"
#include "device/executor.hpp"

namespace thalweg {

/// Threads for a rank that may run on `own`: its cores, divided among the ranks of `node` that may run on them too.
int fair_thread_count(const CpuSet& own, const std::vector<CpuSet>& node, int cores);

/// Collective: OpenMP's count if OMP_NUM_THREADS is set, and otherwise this rank's fair count.
int default_thread_count(const Communicator& ranks);

/// Collective. Each rank takes its default count. One that the launcher bound to
/// fewer CPUs than it has threads is given more, if the node has enough for all.
void place_threads(const Communicator& ranks);

/// Collective: make_executor() by this rank's place in its node. All ranks get the same back end.
std::unique_ptr<Executor> make_executor_on(const Communicator& ranks, std::string_view device);

/// Collective: the map of ranks, cores and devices, and how halos travel.
std::string describe_placement(const Communicator& ranks, const Executor& executor);

/// Collective: refuses a job that needs more memory than a device has free. Ranks on one device add up.
void require_memory(const Communicator& ranks, const Executor& executor, std::size_t bytes);

}  // namespace thalweg
