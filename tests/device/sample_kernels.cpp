#include "device/sample_kernels.hpp"

#include "device/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(SampleProduct<float>);
THALWEG_INSTANTIATE(SampleProduct<double>);
THALWEG_INSTANTIATE(SampleProduct<double, SingleVector>);
THALWEG_INSTANTIATE(SampleProduct<float, SingleVector>);

}  // namespace thalweg
