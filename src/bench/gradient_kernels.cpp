#include "bench/gradient_kernels.hpp"

#include "device/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(GreenGaussGradient);

}  // namespace thalweg
