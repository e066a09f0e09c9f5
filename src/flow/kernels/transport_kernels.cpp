#include "flow/kernels/transport_kernels.hpp"

#include "device/instantiate.hpp"

namespace thalweg {

THALWEG_INSTANTIATE(EvaluateRate<double>);
THALWEG_INSTANTIATE(EvaluateRate<Vector>);
THALWEG_INSTANTIATE(EvaluateReaction<double>);
THALWEG_INSTANTIATE(EvaluateReaction<Vector>);
THALWEG_INSTANTIATE(StoreDiffusionRates);
THALWEG_INSTANTIATE(ApplyRates<double>);
THALWEG_INSTANTIATE(ApplyRates<Vector>);
THALWEG_INSTANTIATE(StoreBlend<double>);
THALWEG_INSTANTIATE(StoreBlend<Vector>);
THALWEG_INSTANTIATE(PrepareFourthOrder<double>);
THALWEG_INSTANTIATE(PrepareFourthOrder<Vector>);
THALWEG_INSTANTIATE(CorrectToFourthOrder<double>);
THALWEG_INSTANTIATE(CorrectToFourthOrder<Vector>);

}  // namespace thalweg
