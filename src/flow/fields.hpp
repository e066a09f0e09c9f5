// The velocity, the pressure and the pair fluxes.
#pragma once

#include "flow/archive.hpp"

namespace thalweg {

/// Between steps, the velocity and the gradient have current ghosts.
struct FlowFields {
  FlowFields(const Grid& grid, Array<Vector> initial_velocity);
  [[nodiscard]] CarrierFlux flux_ahead(double lead) const { return {flux, trend, lead}; }
  void archive(Archive& archive);

  Array<Vector> velocity;
  Array<double> pressure;    ///< Over the density, in the middle of the last step.
  Array<Vector> gradient;    ///< Of the pressure.
  Array<Vector> held_trend;  ///< The part of its rate of change that the constraints keep from moving a node.
  Array<double> flux;
  Array<float> trend;  ///< The fluxes' rate of change over the last step.
};

/// Volume means after a projection.
struct Motion {
  double energy = 0;
  double change = 0;  ///< The energy of the velocity's increment.
  /// What the projection changed, over the velocity and over the step squared. It measures the error of splitting.
  double splitting = 0;
  double push = 0;  ///< The energy that the pressure, but for its hydrostatic part, would give in a step from rest.
  Vector velocity = {};
  double convective_rate = 0;  ///< The largest, of half the flux through a node's faces over its volume.
};

}  // namespace thalweg
