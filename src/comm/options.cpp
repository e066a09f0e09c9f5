#include "comm/options.hpp"

#include "core/environment.hpp"

namespace thalweg {

CommOptions CommOptions::from_environment() {
  CommOptions options;
  if (const auto choice = choice_from_environment("THALWEG_HALO", {transport_names.begin(), transport_names.end()}))
    options.transport = static_cast<HaloTransport>(*choice);
  options.overlap = switch_from_environment("THALWEG_HALO_OVERLAP").value_or(options.overlap);
  options.gpu_aware = switch_from_environment("THALWEG_GPU_AWARE_MPI");
  options.node_aware = switch_from_environment("THALWEG_NODE_AWARE").value_or(options.node_aware);
  options.ranks_per_node = count_from_environment("THALWEG_RANKS_PER_NODE").value_or(options.ranks_per_node);
  return options;
}

}  // namespace thalweg
