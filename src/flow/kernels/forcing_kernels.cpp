#include "flow/kernels/forcing_kernels.hpp"

#include "device/backends/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(AddBuoyancy);
THALWEG_INSTANTIATE(SpreadLoad);
THALWEG_INSTANTIATE(HydrostaticSource);
THALWEG_INSTANTIATE(WeighCurvature);
THALWEG_INSTANTIATE(AddDamping);
THALWEG_INSTANTIATE(AddBoundaryStress);

}  // namespace thalweg
