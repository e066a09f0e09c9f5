#include "flow/kernels/monitor_kernels.hpp"

#include "device/backends/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(SumForce);
THALWEG_INSTANTIATE(Interpolate<double>);
THALWEG_INSTANTIATE(Interpolate<Vector>);
THALWEG_INSTANTIATE(AverageScalar);
THALWEG_INSTANTIATE(AverageVelocity);
THALWEG_INSTANTIATE(MeasureScalar);
THALWEG_INSTANTIATE(ScalarGradient);
THALWEG_INSTANTIATE(FindVortices);

}  // namespace thalweg
