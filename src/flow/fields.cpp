#include "flow/fields.hpp"

namespace thalweg {

FlowFields::FlowFields(const Grid& grid, Array<Vector> initial_velocity)
    : velocity(std::move(initial_velocity)),
      pressure(grid.nodal<double>()),
      gradient(grid.nodal<Vector>()),
      held_trend(grid.nodal<Vector>()),
      flux(grid.per_pair<double>()),
      trend(grid.per_pair<float>()) {}

void FlowFields::archive(Archive& archive) {
  archive.nodal("velocity", velocity);
  archive.nodal("kinematic_pressure", pressure);
  archive.nodal("pressure_gradient", gradient);
  archive.nodal("held_trend", held_trend);
  archive.pairs("flux", flux);
  archive.pairs("flux_trend", trend);
}

}  // namespace thalweg
