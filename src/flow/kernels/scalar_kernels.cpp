#include "flow/kernels/scalar_kernels.hpp"

#include "device/backends/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(MonotoneRate);
THALWEG_INSTANTIATE(AdvanceMonotone);
THALWEG_INSTANTIATE(AddAntidiffusion);

}  // namespace thalweg
