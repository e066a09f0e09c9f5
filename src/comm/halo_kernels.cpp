#include "comm/halo_kernels.hpp"

#include "device/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(CopyRows);

}  // namespace thalweg
