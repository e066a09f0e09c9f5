// Turns the caller's matrix into the finest level.
#pragma once

#include "deflation/matrix_check.hpp"
#include "deflation/pair_matrix.hpp"

namespace thalweg {

/// The caller's number of each of the solver's rows.
Buffer<Index> fine_order(const Csr& matrix, const CheckedMatrix& checked);

/// The scaled matrix, in that order. Nothing is marked as floating yet. Collective.
PairMatrix to_pair_matrix(const DistributedMatrix& matrix, const CheckedMatrix& checked, std::span<const Index> order);

}  // namespace thalweg
