// What only scalars need: flux-corrected transport (Zalesak 1979) and volume integrals.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// Splits each pair's transport into a monotone part and the rest.
struct FluxSplit {
  Weights grid;
  CarrierFlux flux;
  Diffusivity diffusivity;

  /// Calls visit(pair, F / 2, conductance, the least added conductance that is monotone).
  template <class Rows, class Visit>
  THALWEG_KERNEL void operator()(Rows rows, const Visit& visit) const {
    const auto own_eddy = diffusivity.own_eddy(rows);
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto half_flux = 0.5 * flux(pair);
      const auto conductance = diffusivity.conductance(pair, pair.load(grid.w), own_eddy);
      visit(pair, half_flux, conductance, pack::max(pack::abs(half_flux) - conductance, 0.0));
    }
  }
};

/// One over the longest monotone step.
struct MonotoneRate {
  static constexpr int maxima = 1;
  FluxSplit split;
  Constraints constraints;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    Real total{};
    split(rows, [&](const auto& /*pair*/, Real half_flux, Real conductance, Real added) {
      total += conductance + added - half_flux;
    });
    rows.maximum(0, constraints.allow(rows, total / rows.load(split.grid.volume)));
  }
};

/// What separates the accurate step from the monotone one.
struct Antidiffusion {
  FluxSplit split;
  View<const double> field;
  View<const double> lead;  ///< The accurate step's mean over time, less `field`.

  /// Calls visit(pair, rise of the field, monotone inflow, antidiffusive inflow); returns the latter at the boundary.
  template <class Rows, class Visit>
  THALWEG_KERNEL auto operator()(Rows rows, const Visit& visit) const {
    using Real = typename Rows::Real;
    const Real own = rows.load(field), own_lead = rows.load(lead);
    Real outflow{};
    split(rows, [&](const auto& pair, Real half_flux, Real conductance, Real added) {
      const Real rise = pair.gather(field) - own, other_lead = pair.gather(lead);
      outflow += 2 * half_flux;
      visit(pair, rise, (conductance + added - half_flux) * rise,
            conductance * (other_lead - own_lead) - half_flux * (other_lead + own_lead) - added * rise);
    });
    return outflow * own_lead;
  }
};

/// The share of its antidiffusive inflows, and of its outflows, that each node can take within its neighbours' range.
struct LimitAntidiffusion {
  Antidiffusion antidiffusion;
  Constraints constraints;
  double dt;
  View<double> gain_share, loss_share;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    Real highest{}, lowest{}, monotone{}, gains{}, losses{};
    const auto count = [&](Real inflow) {
      gains += pack::max(inflow, 0.0);
      losses += pack::max(-inflow, 0.0);
    };
    count(antidiffusion(rows, [&](const auto& /*pair*/, Real rise, Real safe_inflow, Real inflow) {
      highest = pack::max(highest, rise);
      lowest = pack::min(lowest, rise);
      monotone += safe_inflow;
      count(inflow);
    }));
    const Real capacity = rows.load(antidiffusion.split.grid.volume) / dt;
    const auto share = [&](Real room, Real demand) {
      return constraints.is_fixed(rows) ? Rows::real(1) : pack::min(pack::max(room, 0.0) / (demand + 1e-300), 1.0);
    };
    rows.store(gain_share, share(capacity * highest - monotone, gains));
    rows.store(loss_share, share(monotone - capacity * lowest, losses));
  }
};

struct AdvanceBounded {
  Antidiffusion antidiffusion;
  Constraints constraints;
  Blend<double> sources;
  double dt;
  View<const double> gain_share, loss_share;
  View<double> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    const Real own_gain = rows.load(gain_share), own_loss = rows.load(loss_share);
    Real total{};
    const Real outer = antidiffusion(rows, [&](const auto& pair, Real /*rise*/, Real safe_inflow, Real inflow) {
      const Real gain = pack::min(own_gain, pair.gather(loss_share)),
                 loss = pack::min(own_loss, pair.gather(gain_share));
      total += safe_inflow + (inflow > 0 ? gain : loss) * inflow;
    });
    total += (outer > 0 ? own_gain : own_loss) * outer;
    const Real change = dt * (total / rows.load(antidiffusion.split.grid.volume) + sources(rows));
    // A fixed value changes linearly, so by twice its mean lead.
    const Real prescribed = 2 * rows.load(antidiffusion.lead);
    rows.store(out, rows.load(antidiffusion.field) + (constraints.is_fixed(rows) ? prescribed : change));
  }
};

/// Volume integrals of a scalar less `offset`, of the square of that, and of the square of the scalar's change.
struct MeasureScalar {
  enum Slot { amount, square, change };
  static constexpr int sums = 3;
  View<const double> volumes, before, after;
  double offset;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto volume = rows.load(volumes), value = rows.load(after) - offset;
    const auto step = rows.load(after) - rows.load(before);
    rows.sum(amount, volume * value);
    rows.sum(square, volume * value * value);
    rows.sum(change, volume * step * step);
  }
};

}  // namespace thalweg
