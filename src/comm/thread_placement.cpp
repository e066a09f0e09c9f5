#include "comm/thread_placement.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/threads.hpp"

namespace thalweg {

int fair_thread_count(const CpuSet& own, const std::vector<CpuSet>& node, int cores) {
  const auto sharers = std::ranges::count_if(node, [&](const CpuSet& other) {
    return std::ranges::any_of(own, [&](int cpu) { return std::ranges::binary_search(other, cpu); });
  });
  return std::max(1, cores / std::max(1, static_cast<int>(sharers)));
}

int default_thread_count(const Communicator& ranks) {
  const CpuSet own = allowed_cpus();
  const auto sets = ranks.node().all_gather_lists(own);
  if (std::getenv("OMP_NUM_THREADS") != nullptr) return thread_count();
  return std::clamp(core_quota() / static_cast<int>(sets.size()), 1, fair_thread_count(own, sets, count_cores(own)));
}

void place_threads(const Communicator& ranks) {
  const Communicator node = ranks.node();
  const CpuSet own = allowed_cpus();
  omp_set_num_threads(default_thread_count(ranks));

  // mpirun binds each of one or two ranks to a single core, where all its threads would take turns.
  const auto threads = node.all_gather(thread_count());
  if (!node.any(thread_count() > std::ssize(own)) || omp_get_num_places() > 0) return;
  const CpuSet reachable = reachable_cpus();
  const int before = std::reduce(threads.begin(), threads.begin() + node.rank());
  if (std::reduce(threads.begin(), threads.end()) > std::ssize(reachable)) return run_on_cpus(reachable);
  run_on_cpus(CpuSet(reachable.begin() + before, reachable.begin() + before + thread_count()));
}

}  // namespace thalweg
