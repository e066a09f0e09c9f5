// Decides whether a matrix is one that conjugate gradients can solve.
#pragma once

#include "comm/distributed_matrix.hpp"

namespace thalweg {

struct CheckedMatrix {
  double scale;         ///< The signed power of two that makes the diagonal positive and near one.
  Buffer<Index> pairs;  ///< Each row's entries off the diagonal that are not zero.
};

/// Sorts each row and adds up its repeated columns, then refuses, on all ranks, a matrix that is not finite, not
/// symmetric, or indefinite by its diagonal. A row that holds only its diagonal may be left in others' columns.
CheckedMatrix check_matrix(DistributedMatrix& matrix);

}  // namespace thalweg
