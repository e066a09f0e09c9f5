// How much of its executor's memory a flow takes.
#pragma once

#include "comm/placement.hpp"
#include "flow/settings.hpp"
#include "host/dual_mesh.hpp"

namespace thalweg {

/// An estimate from above, of this rank's arrays and those of its pressure solver.
inline std::size_t memory_need(const LocalMesh& mesh, const DualMesh& dual, const FlowSettings& settings) {
  std::size_t per_node = 440 + 16 * settings.pressure.solver.recycled_solutions, per_pair = 100;
  const auto add_if = [&](bool is_on, std::size_t node_bytes, std::size_t pair_bytes = 0) {
    per_node += is_on ? node_bytes : 0;
    per_pair += is_on ? pair_bytes : 0;
  };
  add_if(settings.les.model != SubgridModel::none, 40);
  add_if(settings.les.model == SubgridModel::dynamic_smagorinsky, 100);
  add_if(settings.statistics.has_value(), 90 + 16 * settings.scalars.size());
  add_if(settings.convection.fourth_order || settings.convection.damping > 0, 130, 12);
  add_if(settings.pressure.solver.library_product.has_value(), 80, 12);
  add_if(true, 100 * settings.scalars.size(), 8 * settings.scalars.size());
  std::size_t padded_pairs = 0;
  for (Index first = 0; first < mesh.owned(); first += row_alignment) {
    Index longest = 0;
    for (Index row = first; row < std::min(first + row_alignment, mesh.owned()); ++row)
      longest = std::max(longest, dual.pairs.length(row));
    padded_pairs += std::size_t{row_alignment} * longest;
  }
  return per_node * mesh.nodes() + per_pair * padded_pairs;
}

/// Collective: the dual mesh, unless the flow would not fit.
inline DualMesh dual_that_fits(const Executor& executor, const LocalMesh& mesh, const FlowSettings& settings) {
  DualMesh dual = build_dual(mesh);
  require_memory(mesh.ranks(), executor, memory_need(mesh, dual, settings));
  return dual;
}

}  // namespace thalweg
