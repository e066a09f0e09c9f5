// Random Fourier modes that stand for the turbulence of an inflow.
#pragma once

#include <vector>

#include "flow/kernels/boundary_kernels.hpp"
#include "flow/settings.hpp"

namespace thalweg {

/// Solenoidal modes with von Karman's spectrum, down to waves of four times `spacing` (Bechara, Bailly, Lafon and
/// Candel 1994). Together they have the variance of the intensity in each component. They depend on nothing else.
std::vector<FourierMode> turbulence_modes(const InletTurbulence& turbulence, double spacing, int dimension);

}  // namespace thalweg
