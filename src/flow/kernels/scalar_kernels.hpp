// Flux-corrected transport of a bounded scalar (Zalesak 1979).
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

/// What separates the accurate step from the monotone one: inflows from each pair and through the boundary, and the
/// share of its gains, and of its losses, that each node can take within its neighbours' range.
struct Antidiffusion {
  View<double> from_pairs, from_outside, gain_share, loss_share;
};

/// Takes the monotone step, and finds the antidiffusion.
struct AdvanceMonotone {
  FluxSplit split;
  Constraints constraints;
  Blend<double> sources;
  double dt;
  View<const double> field;
  View<const double> lead;  ///< The accurate step's mean over time, less `field`.
  Antidiffusion antidiffusion;
  View<double> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    const Real own = rows.load(field), own_lead = rows.load(lead);
    Real highest{}, lowest{}, monotone{}, gains{}, losses{}, half_outflow{};
    const auto counted = [&](Real inflow) {
      const Real gain = pack::max(inflow, 0.0);
      gains += gain;
      losses += gain - inflow;
      return inflow;
    };
    split(rows, [&](const auto& pair, Real half_flux, Real conductance, Real added) {
      const Real rise = pair.gather(field) - own, other_lead = pair.gather(lead);
      highest = pack::max(highest, rise);
      lowest = pack::min(lowest, rise);
      half_outflow += half_flux;
      monotone += (conductance + added - half_flux) * rise;
      pair.store(antidiffusion.from_pairs,
                 counted(conductance * (other_lead - own_lead) - half_flux * (other_lead + own_lead) - added * rise));
    });
    rows.store(antidiffusion.from_outside, counted(2 * half_outflow * own_lead));
    const Real capacity = rows.load(split.grid.volume) / dt;
    const auto is_fixed = constraints.is_fixed(rows);
    const auto share = [&](Real room, Real demand) {
      return is_fixed ? Rows::real(1) : pack::min(pack::max(room, 0.0) / (demand + 1e-300), 1.0);
    };
    rows.store(antidiffusion.gain_share, share(capacity * highest - monotone, gains));
    rows.store(antidiffusion.loss_share, share(monotone - capacity * lowest, losses));
    // A fixed value changes linearly, so by twice its mean lead.
    rows.store(out, own + (is_fixed ? 2 * own_lead : monotone / capacity + dt * sources(rows)));
  }
};

/// Adds as much of each inflow as both of its ends can take.
struct AddAntidiffusion {
  PairGraph<double> graph;
  View<const double> volume;
  Constraints constraints;
  double dt;
  Antidiffusion antidiffusion;
  View<double> field;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    const Real own_gain = rows.load(antidiffusion.gain_share), own_loss = rows.load(antidiffusion.loss_share);
    const Real outer = rows.load(antidiffusion.from_outside);
    Real total = (outer > 0 ? own_gain : own_loss) * outer;
    for (const auto pair : rows.pairs(graph)) {
      const Real inflow = pair.load_sole(antidiffusion.from_pairs);
      const Real gain = pack::min(own_gain, pair.gather(antidiffusion.loss_share)),
                 loss = pack::min(own_loss, pair.gather(antidiffusion.gain_share));
      total += (inflow > 0 ? gain : loss) * inflow;
    }
    rows.store(field, rows.load(field) + constraints.allow(rows, dt * total / rows.load(volume)));
  }
};

}  // namespace thalweg
