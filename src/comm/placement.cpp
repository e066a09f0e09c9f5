#include "comm/placement.hpp"

#include <omp.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "comm/halo_exchanger.hpp"
#include "core/threads.hpp"
#include "device/devices.hpp"

namespace thalweg {
namespace {

std::string host_name() {
  std::array<char, MPI_MAX_PROCESSOR_NAME + 1> name{};
  int length = 0;
  MPI_Get_processor_name(name.data(), &length);
  return name.data();
}

std::string describe_halos(const Communicator& ranks, const Executor& executor) {
  const CommOptions& options = ranks.options();
  const HaloRoute route(options, executor.backend());
  const std::string text =
      fmt::format("Halos: {}{}", name_of(route.transport), options.overlap ? "" : ", without overlap");
  if (executor.backend() == Backend::cpu) return text;
  if (!route.staged) return text + ", straight from device memory";
  return fmt::format("{}, staged through the host, since {}", text,
                     route.transport != Transport::persistent ? "this transport takes no device memory"
                     : options.gpu_aware.has_value()          ? "THALWEG_GPU_AWARE_MPI is off"
                                                              : "this MPI is not GPU-aware");
}

}  // namespace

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

std::unique_ptr<Executor> make_executor_on(const Communicator& ranks, std::string_view device) {
  const int rank_in_node = ranks.node().rank();
  std::unique_ptr<Executor> executor;
  ranks.together([&] { executor = make_executor(device, rank_in_node); });
  const auto backends = ranks.all_gather(executor->backend());
  const auto odd = std::ranges::find_if(backends, [&](Backend backend) { return backend != backends[0]; });
  if (odd != backends.end())
    refuse("rank 0 found the {} back end and rank {} the {} one; choose with --device", name_of(backends[0]),
           odd - backends.begin(), name_of(*odd));
  return executor;
}

std::string describe_placement(const Communicator& ranks, const Executor& executor) {
  const std::string cores = "cores " + describe(allowed_cpus());
  if (ranks.size() == 1) return fmt::format("Device: {} ({})", executor.description(), cores);
  constexpr int most_lines = 32;
  const auto lines = ranks.all_gather_lists(
      fmt::format("\n  rank {} on {}, {}: {}", ranks.rank(), host_name(), cores, executor.description()));
  std::string text = fmt::format("Device: {} on {} ranks", name_of(executor.backend()), ranks.size());
  for (int rank = 0; rank < std::min(ranks.size(), most_lines); ++rank) text += lines[rank];
  if (ranks.size() > most_lines) text += fmt::format("\n  and {} more", ranks.size() - most_lines);
  return text + "\n" + describe_halos(ranks, executor);
}

void require_memory(const Communicator& ranks, const Executor& executor, std::size_t bytes) {
  const Communicator node = ranks.node();
  const std::string device = executor.backend() == Backend::cpu ? "the host" : executor.description();
  const auto devices = node.all_gather_lists(device);
  const auto needs = node.all_gather(bytes);
  std::size_t needed = 0;
  for (int rank = 0; rank < node.size(); ++rank) needed += devices[rank] == device ? needs[rank] : 0;
  ranks.together([&] {
    const std::size_t available = executor.available_bytes();
    if (needed > available)
      refuse("the mesh needs about {} MB on {}, which has {} MB; spread it over more devices",
             divide_up<std::size_t>(needed, 1'000'000), device, available / 1'000'000);
  });
}

}  // namespace thalweg
