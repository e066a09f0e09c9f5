// The coarse matrix P' A P.
#pragma once

#include "deflation/prolongator.hpp"

namespace thalweg {

/// `restriction` is restriction_rows(prolongator). Refuses a matrix that the product shows to be indefinite.
/// Collective.
PairMatrix galerkin_product(const PairMatrix& fine, const Prolongator& prolongator, const Csr& restriction);

}  // namespace thalweg
