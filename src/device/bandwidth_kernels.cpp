#include "device/bandwidth_kernels.hpp"

#include "device/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(StreamTriad);
THALWEG_INSTANTIATE(StreamSum);

}  // namespace thalweg
