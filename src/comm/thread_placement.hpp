// Gives each rank its threads, and the cores for them.
#pragma once

#include "comm/communicator.hpp"
#include "core/cpus.hpp"

namespace thalweg {

/// Threads for a rank that may run on `own`: its cores, divided among the ranks of `node` that may run on them too.
int fair_thread_count(const CpuSet& own, const std::vector<CpuSet>& node, int cores);

/// Collective: OpenMP's count if OMP_NUM_THREADS is set, and otherwise this rank's fair count.
int default_thread_count(const Communicator& ranks);

/// Collective. Each rank takes its default count. One that the launcher bound to
/// fewer CPUs than it has threads is given more, if the node has enough for all.
void place_threads(const Communicator& ranks);

}  // namespace thalweg
