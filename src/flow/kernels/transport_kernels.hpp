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
  THALWEG_KERNEL auto evaluate(Rows rows, const Weights& grid, View<const Value> field, const Visit& visit) const {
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
  Weights grid;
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
      pair.overwrite(rates, store_diffusion ? diffusive + convective : convective);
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
  Weights grid;
  Equation<Value> equation;
  View<const Value> field;
  View<const Flag> wanted;
  View<Value> reaction;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    if (!rows.any(wanted)) return;
    const auto total = equation.evaluate(rows, grid, field, [](const auto& /*pair*/, Real, Real) {});
    rows.store(reaction, rows.load(grid.volume) * total);
  }
};

/// The matrix of diffusion alone, and Gershgorin's bound on its eigenvalues, without and with a scaling of the nodes.
struct StoreDiffusionRates {
  static constexpr int maxima = 2;
  Weights grid;
  Constraints constraints;
  Diffusivity diffusivity;
  View<const double> scaling;
  View<float> rates;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own_eddy = diffusivity.own_eddy(rows);
    const auto per_volume = 1 / rows.load(grid.volume);
    typename Rows::Real centre{}, radius{}, scaled{};
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto rate = per_volume * diffusivity.conductance(pair, pair.load(grid.w), own_eddy);
      pair.overwrite(rates, rate);
      centre += rate;
      radius += pack::abs(rate);
      scaled += pack::abs(rate) * pair.gather(scaling);
    }
    const auto own = rows.load(scaling);
    rows.maximum(0, constraints.allow(rows, centre + radius));
    rows.maximum(1, constraints.allow(rows, centre + pack::select(0 < own, scaled / own, radius)));
  }
};

/// A matrix from EvaluateRate or StoreDiffusionRates.
struct RateMatrix {
  PairGraph<double> graph;
  View<const float> rates;

  /// Its product with x at these rows, where x is `own`.
  template <class Rows, class Stored, class Packed>
  [[nodiscard]] THALWEG_KERNEL Packed apply(Rows rows, View<const Stored> x, const Packed& own) const {
    Packed total{};
    for (const auto pair : rows.pairs(graph)) total += pair.load_sole(rates) * (pair.gather(x) - own);
    return total;
  }
};

/// out = scale (A x + extra) + offset.
template <class Value, class Out>
struct ApplyRates {
  using Scalar = ScalarOf<Out>;
  static constexpr bool on_slices_of_doubles = true;
  RateMatrix matrix;
  Constraints constraints;
  View<const float> sink;  ///< `sink` and `extra` may be null.
  View<const Stage<Value>> x;
  View<const Value> extra;
  double scale;
  Blend<Out> offset;
  View<Out> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    auto total = matrix.apply(rows, x, own);
    if (sink) total += rows.load(sink) * own;
    if (extra) total += rows.load(extra);
    rows.store(out, offset(rows) + static_cast<Scalar>(scale) * constraints.allow(rows, total));
  }
};

/// One step of Chebyshev iteration on (1 - weight D) x = b. It adds only differences to x, so rounding leaves no bias.
template <class Stored>
struct RelaxDiffusion {
  using Scalar = ScalarOf<Stored>;
  static constexpr bool on_slices_of_doubles = true;
  RateMatrix diffusion;
  Constraints constraints;
  Scalar weight, gain, momentum;
  View<const Stored> b, x, previous;
  View<Stored> next;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    const auto residual = rows.load(b) - own + weight * constraints.allow(rows, diffusion.apply(rows, x, own));
    rows.store(next, own + (gain * residual + momentum * (own - rows.load(previous))));
  }
};

/// out = offset + dt stage, with the exact rate where a node's value is fixed.
template <class Value>
struct AddIncrement {
  Constraints constraints;
  View<const Stage<Value>> stage;
  View<const Value> rate;
  double dt;
  Blend<Value> offset;
  View<Value> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    auto slope = rows.load(stage);
    // A stage's rounding would otherwise leak through a slip wall.
    if (rows.any(constraints.kind))
      slope = pack::select(constraints.is_fixed(rows), rows.load(rate), constraints.allow(rows, slope));
    rows.store(out, offset(rows) + dt * slope);
  }
};

template <class Value, class Out = Value>
struct StoreBlend {
  Blend<Value> blend;
  View<Out> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    rows.store(out, blend(rows));
  }
};

}  // namespace thalweg
