// The accelerations that depend on the fields: buoyancy and high-order damping.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

struct AddBuoyancy {
  Blend<double> excess;
  Vector buoyancy;
  Blend<Vector> others;
  View<Vector> force;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    rows.store(force, others(rows) + excess(rows) * buoyancy);
  }
};

/// Damping is -L k L u, with L the Laplacian, so it cannot add energy. This pass finds k L u, with k such that the
/// shortest waves decay at `strength` times the local convective rate.
struct WeighCurvature {
  Weights grid;
  View<const Vector> normal;
  View<const double> flux;
  View<const float> stiffness;
  double strength;
  View<const Vector> velocity;
  View<Vector> curvature;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    typename Rows::Real traffic{};
    for (const auto pair : rows.pairs(grid.graph)) traffic += pack::abs(pair.load(flux));
    const auto scale = rows.load(stiffness) * rows.load(grid.volume);
    const auto weight = on_boundary(rows, normal) ? Rows::real(0) : 0.5 * strength * traffic / (scale * scale);
    rows.store(curvature, weight * grid.diffusive_flux(rows, velocity));
  }
};

struct AddDamping {
  Weights grid;
  View<const Vector> curvature;
  Blend<Vector> others;
  View<Vector> force;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    rows.store(force, others(rows) - 1 / rows.load(grid.volume) * grid.diffusive_flux(rows, curvature));
  }
};

}  // namespace thalweg
