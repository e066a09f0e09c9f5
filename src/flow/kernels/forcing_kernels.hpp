// The accelerations that vary in space: loads such as buoyancy, high-order damping and the stress on boundaries.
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

/// A body force and buoyancy. If it varies in space it is a `field` with current ghosts, and else `uniform`.
struct Load {
  Vector uniform = {};
  View<const Vector> field;
  Vec3<View<const float>> edge;

  /// Its work along a pair, less what its value at the near end would do.
  template <class Pair, class Packed>
  [[nodiscard]] THALWEG_KERNEL auto extra_work(const Pair& pair, const Packed& own) const {
    return 0.5 * dot(pair.gather(field) - own, pair.load(edge));
  }
};

/// Takes a load along each pair, as the pressure's gradient and a scalar's transport are taken. A pressure then holds a
/// linear stratification up exactly, and buoyancy's work is what the scalar loses in potential energy.
struct SpreadLoad {
  Areas grid;
  Load load;
  View<Vector> force;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(load.field);
    Vec3<typename Rows::Real> spread{};
    for (const auto pair : rows.pairs(grid.graph)) spread += load.extra_work(pair, own) * pair.load(grid.c);
    rows.store(force, own + 1 / rows.load(grid.volume) * spread);
  }
};

/// The right-hand side for the potential whose differences come closest to a load's work along the pairs.
/// Also sums the squares of the terms that may cancel in it.
struct HydrostaticSource {
  static constexpr int sums = 1;
  Weights grid;
  View<const Vector> normal;
  View<const Flag> open;
  Load load;
  View<double> source;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = load.field ? rows.load(load.field) : broadcast<Rows>(load.uniform);
    const auto n = rows.load(normal);
    auto total = dot(own, n), squares = dot(own, own) * dot(n, n);
    if (load.field) {
      for (const auto pair : rows.pairs(grid.graph)) {
        const auto term = pair.load(grid.w) * load.extra_work(pair, own);
        total -= term;
        squares += term * term;
      }
    }
    rows.store(source, (1 - rows.load(open)) * total);
    rows.sum(0, squares);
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

/// Rows are entries of a list of boundary nodes; see BoundaryStress.
struct AddBoundaryStress {
  View<const Index> nodes;
  PairGraph<double> stencils;
  Vec3<View<const double>> arms;
  Diffusivity viscosity;
  View<const Vector> velocity;
  View<Vector> last_turn, force;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto at = rows.load(nodes);
    const auto own = rows.gather(velocity, at);
    Vec3<typename Rows::Real> turn{};
    for (const auto pair : rows.pairs(stencils)) turn += cross(pair.load(arms), pair.gather(velocity) - own);
    const auto eddy = viscosity.eddy ? pack::max(rows.gather(viscosity.eddy, at), 0.0) : Rows::real(0);
    // Beside implicit diffusion, a frozen stress is stable in long steps only if over a sixth of it is the last one.
    const auto mixed = 0.75 * turn + 0.25 * rows.gather(last_turn, at);
    rows.scatter(last_turn, at, turn);
    rows.scatter(force, at, rows.gather(force, at) - (viscosity.molecular + eddy) * mixed);
  }
};

}  // namespace thalweg
