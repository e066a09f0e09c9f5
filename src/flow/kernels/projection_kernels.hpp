// The two passes of the projection, before and after the pressure solve.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// The predicted pair flux, less its memory of the last one, from
/// carried = predicted velocity - memory u + push gradient + anticipation held_trend.
struct FluxPredictor {
  Areas grid;
  Irregularity irregular;
  View<const Vector> carried, gradient, held_trend;
  double dt, push, anticipation;

  /// Calls visit(pair, c, flux) for each pair, and returns the like flux through the node's boundary.
  template <class Rows, class Visit>
  THALWEG_KERNEL auto operator()(Rows rows, const Visit& visit) const {
    const auto own = rows.load(carried);
    if (!rows.any(irregular.rows)) {
      for (const auto pair : rows.pairs(grid.graph)) {
        const auto c = pair.load(grid.c);
        visit(pair, c, dot(c, own + pair.gather(carried)));
      }
      return Rows::real(0);
    }
    const Offset skipped = irregular.skipped[rows.slice(grid.graph)];
    const auto bare = own - push * rows.load(gradient);
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto c = pair.load(grid.c);
      visit(pair, c,
            dot(c, own + pair.gather(carried)) -
                dot(pair.load(irregular.s, skipped), bare + push * pair.gather(gradient)));
    }
    return dot(rows.load(irregular.normal), bare - anticipation * rows.load(held_trend));
  }
};

/// The right-hand side of the pressure equation. Sums it, and the squares of the fluxes that nearly cancel in it.
/// Also finds the largest convective rate of the predicted velocity, while the step can still be given up.
struct PressureSource {
  static constexpr int sums = 2, maxima = 1;
  FluxPredictor predictor;
  Blend<Vector> predicted;
  View<const Flag> open;
  View<double> source;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    const auto velocity = predicted(rows);
    Real outflow{}, squares{}, traffic{};
    const Real through_boundary = predictor(rows, [&](const auto& /*pair*/, const Vec3<Real>& c, Real flux) {
      traffic += pack::abs(dot(c, velocity));
      outflow += flux;
      squares += flux * flux;
    });
    const Real value = (rows.load(open) - 1) * (1 / predictor.dt) * (outflow + through_boundary);
    rows.store(source, value);
    rows.sum(0, value);
    rows.sum(1, squares);
    rows.maximum(2, traffic / rows.load(predictor.grid.volume));
  }
};

/// Corrects fluxes and velocities with the new pressure, and measures the result.
struct Correct {
  enum Slot { energy, change, correction, push, momentum, convective_rate = momentum + 3 };
  static constexpr int sums = 7, maxima = 1;
  FluxPredictor predictor;
  Constraints constraints;
  double memory, kept;  ///< The new pressure is `kept` times the old one, plus `solution`.
  View<const double> w, solution;
  View<double> flux;
  View<float> trend;
  View<double> pressure;
  View<Vector> velocity, new_gradient, held_trend;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    const double dt = predictor.dt, per_time = 1 / dt;
    const Real own = rows.load(solution);
    Vec3<Real> gradient{};
    Real outflow{}, traffic{};
    predictor(rows, [&](const auto& pair, const Vec3<Real>& c, Real predicted) {
      const Real rise = pair.gather(solution) - own, before = pair.load(flux);
      const Real after = predicted + memory * before - dt * pair.load(w) * rise;
      pair.store(flux, after);
      pair.overwrite(trend, per_time * (after - before));
      gradient += rise * c;
      outflow += after;
      traffic += pack::abs(after);
    });
    const Real volume = rows.load(predictor.grid.volume), per_volume = 1 / volume;
    gradient = per_volume * gradient;
    const auto before = rows.load(velocity);
    const auto moved = constraints.allow(rows, rows.load(predictor.carried) + memory * before - dt * gradient);
    const auto after = pack::select(constraints.is_fixed(rows), before, moved);
    const auto old_gradient = rows.load(predictor.gradient), whole_gradient = gradient + kept * old_gradient;
    const auto shift = whole_gradient - old_gradient, allowed_shift = constraints.allow(rows, shift);
    if (rows.any(constraints.kind)) rows.store(held_trend, per_time * (shift - allowed_shift));
    rows.store(new_gradient, whole_gradient);
    rows.store(pressure, own + kept * rows.load(pressure));
    rows.store(velocity, after);
    rows.sum(energy, 0.5 * volume * dot(after, after));
    rows.sum(change, 0.5 * volume * dot(after - before, after - before));
    rows.sum(correction, 0.5 * volume * dot(allowed_shift, allowed_shift));
    rows.sum(push, 0.5 * volume * dot(whole_gradient, whole_gradient));
    for (int axis = 0; axis < 3; ++axis) rows.sum(momentum + axis, volume * after[axis]);
    rows.maximum(convective_rate, 0.5 * per_volume * (traffic + pack::abs(outflow)));
  }
};

/// Sums weight times field over a list of nodes.
struct SumListed {
  static constexpr int sums = 1;
  View<const Index> nodes;
  View<const double> weight, field;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    rows.sum(0, rows.load(weight) * rows.gather(field, rows.load(nodes)));
  }
};

/// Gives the listed nodes the value (total[0] - offset) scale.
struct LevelListed {
  View<const Index> nodes;
  View<const double> total;
  double offset, scale;
  View<double> field;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    rows.scatter(field, rows.load(nodes), Rows::real((total[0] - offset) * scale));
  }
};

/// The sum of each node's pair fluxes, and of their magnitudes.
struct SumFluxes {
  PairGraph graph;
  View<const double> flux;
  View<double> net, gross;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    typename Rows::Real outflow{}, traffic{};
    for (const auto pair : rows.pairs(graph)) {
      outflow += pair.load(flux);
      traffic += pack::abs(pair.load(flux));
    }
    rows.store(net, outflow);
    rows.store(gross, traffic);
  }
};

}  // namespace thalweg
