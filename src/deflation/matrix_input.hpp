// Makes a distributed matrix from rows with global column numbers.
#pragma once

#include "comm/distributed_matrix.hpp"

namespace thalweg {

/// Each rank gives consecutive rows, in rank order, in compressed form counted from `base`. Refuses, on all ranks,
/// offsets that run backwards and columns outside the matrix. Collective.
DistributedMatrix matrix_from_rows(const Communicator& ranks, std::span<const Offset> offsets,
                                   const GlobalIndex* columns, const double* values, int base = 0);

}  // namespace thalweg
