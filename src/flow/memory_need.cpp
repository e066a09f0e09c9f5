#include "flow/memory_need.hpp"

#include "comm/devices/device_memory.hpp"

namespace thalweg {

std::size_t memory_need(const LocalMesh& mesh, const DualMesh& dual, const FlowSettings& settings) {
  std::size_t per_node = 428 + 16 * settings.pressure.solver.recycled_solutions + 118 * settings.scalars.size();
  std::size_t per_pair = 76 + 8 * settings.scalars.size();
  const auto add_if = [&](bool is_on, std::size_t node_bytes, std::size_t pair_bytes = 0) {
    per_node += is_on ? node_bytes : 0;
    per_pair += is_on ? pair_bytes : 0;
  };
  add_if(settings.les.model != SubgridModel::none, 40);
  add_if(settings.les.model == SubgridModel::dynamic_smagorinsky, 80, 1);
  add_if(settings.statistics.has_value(), 90 + 16 * settings.scalars.size());
  add_if(settings.convection.fourth_order, 230, 12);
  add_if(settings.convection.damping > 0, 48);
  const auto is_buoyant = [](const ScalarSettings& scalar) { return dot(scalar.buoyancy, scalar.buoyancy) > 0; };
  const bool has_buoyancy = std::ranges::any_of(settings.scalars, is_buoyant);
  add_if(has_buoyancy || !settings.fluid.body_force.is_zero(), 64);
  add_if(has_buoyancy || settings.fluid.body_force.depends_on_position(), 24, 12);
  for (const ScalarSettings& scalar : settings.scalars) {
    add_if(scalar.scheme == ScalarScheme::fourth_order, 110, 12);
    add_if(scalar.scheme == ScalarScheme::bounded, 8, 8);
  }
  add_if(settings.pressure.solver.library_product.has_value(), 80, 12);
  std::size_t bytes = per_node * mesh.nodes();
  for (Index first = 0; first < mesh.owned(); first += row_alignment) {
    Index longest = 0;
    bool irregular = false;
    for (Index row = first; row < std::min(first + row_alignment, mesh.owned()); ++row) {
      longest = std::max(longest, dual.pairs.length(row));
      irregular = irregular || dual.is_irregular(row);
    }
    bytes += (per_pair + (irregular ? sizeof(Vector) + sizeof(double) : 0)) * row_alignment * longest;
  }
  return bytes;
}

DualMesh dual_that_fits(const Executor& executor, const LocalMesh& mesh, const FlowSettings& settings) {
  DualMesh dual = build_dual(mesh);
  require_memory(mesh.ranks(), executor, memory_need(mesh, dual, settings));
  return dual;
}

}  // namespace thalweg
