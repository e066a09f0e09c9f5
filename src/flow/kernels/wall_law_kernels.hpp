// The law of the wall.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// y+ / u+ by Spalding's law of the wall (1961), given their product: the speed times the distance over the viscosity.
THALWEG_KERNEL double wall_viscosity_ratio(double reynolds) {
  if (!(reynolds > 1e-6)) return 1;
  constexpr double kappa = 0.41, scale = 0.1186;  // exp(-5.2 kappa)
  // Both starts lie above the root of a convex function, so Newton's method descends to it.
  double u = std::fmin(std::sqrt(reynolds), 6 + std::log(1 + reynolds) / kappa);
  for (int iteration = 0; iteration < 10; ++iteration) {
    const double k = kappa * u, tail = std::exp(k) - 1 - k - k * k / 2;
    const double y = u + scale * (tail - k * k * k / 6);
    u -= (u * y - reynolds) / (y + u * (1 + scale * kappa * tail));
  }
  return reynolds / (u * u);
}

/// Gives wall nodes the viscosity that turns their velocity difference into the wall law's stress (see Diffusivity).
struct ApplyWallLaw {
  static constexpr int maxima = 1;
  Weights grid;
  View<const Vector> velocity;
  View<const float> reach;  ///< The squared distance to the next nodes over the wall area; zero off such walls.
  View<const float> stiffness;
  double viscosity;
  View<double> eddy;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own_reach = rows.load(reach);
    if (!pack::any(own_reach > 0)) return;
    const auto reynolds = pack::norm(grid.diffusive_flux(rows, velocity)) * own_reach / viscosity;
    const auto ratio = pack::each(reynolds, [](double value) { return wall_viscosity_ratio(value); });
    const auto added = viscosity * pack::max(ratio - 1, 1e-12);
    rows.store(eddy, own_reach > 0 ? -added : rows.load(eddy));
    rows.maximum(0, added * rows.load(stiffness));
  }
};

}  // namespace thalweg
