#include "flow/kernels/fourth_order_kernels.hpp"

#include "device/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(PrepareFourthOrder<double, double>);
THALWEG_INSTANTIATE(PrepareFourthOrder<Vector, Vector>);
THALWEG_INSTANTIATE(PrepareFourthOrder<Vector, SingleVector>);
THALWEG_INSTANTIATE(CorrectToFourthOrder<double>);
THALWEG_INSTANTIATE(CorrectToFourthOrder<Vector>);

}  // namespace thalweg
