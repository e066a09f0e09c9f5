// Convection and diffusion of a nodal field by frozen pair fluxes.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// d field / dt = sum over j of (conductance - F / 2) (field_j - field_i) / V + sources.
/// Averaging the two ends half and half conserves the field's energy.
template <class Value>
struct Equation {
  CarrierFlux flux;
  Diffusivity diffusivity;
  Blend<Value> sources;

  /// The right-hand side. Calls visit(pair, diffusive rate, convective rate) on the way.
  template <class Rows, class Visit>
  THALWEG_KERNEL auto evaluate(Rows rows, const Metrics& grid, View<const Value> field, const Visit& visit) const {
    const auto own = rows.load(field);
    const auto own_eddy = diffusivity.own_eddy(rows);
    const auto per_volume = 1 / rows.load(grid.volume);
    auto total = sources(rows);
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto diffusive = per_volume * diffusivity.conductance(pair, pair.load(grid.w), own_eddy);
      const auto convective = -0.5 * per_volume * flux(pair);
      total += (diffusive + convective) * (pair.gather(field) - own);
      visit(pair, diffusive, convective);
    }
    return total;
  }
};

/// The rate of change, and the matrix that ApplyRates needs. That matrix only ever multiplies increments, so single
/// precision there leaves steady states exact.
template <class Value>
struct EvaluateRate {
  Metrics grid;
  Constraints constraints;
  Equation<Value> equation;
  View<const Value> field;
  View<const Flag> open;  ///< Outlet nodes, or null.
  bool store_diffusion;
  View<float> rates, sink;
  View<Value> rate;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    Real half_outflow{};
    auto total = equation.evaluate(rows, grid, field, [&](const auto& pair, Real diffusive, Real convective) {
      pair.store(rates, store_diffusion ? diffusive + convective : convective);
      half_outflow += convective;
    });
    if (open) {
      // Takes away the energy that backflow brings in (Dong, Karniadakis and Chryssostomidis 2014).
      const Real backflow = rows.load(open) * pack::min(half_outflow, 0.0);
      total += backflow * rows.load(field);
      rows.store(sink, backflow);
    }
    rows.store(rate, constraints.allow(rows, total));
  }
};

/// The force, or the flux of a scalar, that holds a node at its value. Only packs with a wanted row are written.
template <class Value>
struct EvaluateReaction {
  Metrics grid;
  Equation<Value> equation;
  View<const Value> field;
  View<const Flag> wanted;
  View<Value> reaction;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    if (!pack::any(rows.load(wanted) != 0)) return;
    const auto total = equation.evaluate(rows, grid, field, [](const auto& /*pair*/, Real, Real) {});
    rows.store(reaction, rows.load(grid.volume) * total);
  }
};

/// The matrix of diffusion alone, and Gershgorin's bound on its eigenvalues.
struct StoreDiffusionRates {
  static constexpr int maxima = 1;
  Metrics grid;
  Constraints constraints;
  Diffusivity diffusivity;
  View<float> rates;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own_eddy = diffusivity.own_eddy(rows);
    const auto per_volume = 1 / rows.load(grid.volume);
    typename Rows::Real bound{};
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto rate = per_volume * diffusivity.conductance(pair, pair.load(grid.w), own_eddy);
      pair.store(rates, rate);
      bound += rate + pack::abs(rate);
    }
    rows.maximum(0, constraints.allow(rows, bound));
  }
};

/// out = scale (A x + extra) + offset, with A from EvaluateRate or StoreDiffusionRates.
template <class Value>
struct ApplyRates {
  PairGraph graph;
  Constraints constraints;
  View<const float> rates, sink;  ///< `sink` and `extra` may be null.
  View<const Value> x, extra;
  double scale;
  Blend<Value> offset;
  View<Value> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    PackOf<Rows, Value> total{};
    for (const auto pair : rows.pairs(graph)) total += pair.load(rates) * (pair.gather(x) - own);
    if (sink) total += rows.load(sink) * own;
    if (extra) total += rows.load(extra);
    rows.store(out, offset(rows) + scale * constraints.allow(rows, total));
  }
};

template <class Value>
struct StoreBlend {
  Blend<Value> blend;
  View<Value> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    rows.store(out, blend(rows));
  }
};

/// Fourth-order convection adds E, the flux of (grad_i - grad_j) . d_ij / 6, to the second-order operator. We take
/// (E - E') / 2, which is the same on a uniform mesh and conserves energy on any other. This pass finds what E and its
/// transpose gather.
template <class Value>
struct PrepareFourthOrder {
  Metrics grid;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  View<const Value> x;
  Vec3<View<Value>> slope, moment;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    Slopes<PackOf<Rows, Value>> slopes, moments;
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto difference = pair.gather(x) - own;
      slopes.add(pair.load(grid.c), difference);
      moments.add(flux(pair) * pair.load(edge), difference);
    }
    const auto per_volume = 1 / rows.load(grid.volume);
    store(rows, slope, slopes.times(per_volume));
    store(rows, moment, moments.times(grid.on_boundary(rows) ? Rows::real(0) : per_volume));
  }

  template <class Rows, class Packed>
  THALWEG_KERNEL static void store(Rows rows, const Vec3<View<Value>>& to, const Slopes<Packed>& values) {
    rows.store(to.x, values.x);
    rows.store(to.y, values.y);
    rows.store(to.z, values.z);
  }
};

template <class Value>
struct CorrectToFourthOrder {
  Metrics grid;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  Vec3<View<Value>> slope, moment;
  View<Value> correction;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const bool irregular = grid.any_irregular(rows);
    PackOf<Rows, Value> total{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto own_slope = rows.load(slope[axis]), own_moment = rows.load(moment[axis]);
      for (const auto pair : rows.pairs(grid.graph)) {
        auto half_area = pair.load(grid.c[axis]);
        if (irregular) half_area -= 0.5 * pair.load(grid.s[axis]);
        total += flux(pair) * pair.load(edge[axis]) * (pair.gather(slope[axis]) - own_slope) +
                 half_area * (pair.gather(moment[axis]) + own_moment);
      }
    }
    rows.store(correction, 1 / (12 * rows.load(grid.volume)) * total);
  }
};

}  // namespace thalweg
