// Finds the connected parts of a matrix that fix no level, so that constants on them are its null space.
#pragma once

#include "deflation/pair_matrix.hpp"

namespace thalweg {

struct FloatingParts {
  Buffer<Index> part_of;  ///< For each owned row a number that all ranks share, or `count` if its part is grounded.
  Index count = 0;
};

/// Also marks the rows in matrix.floating. Collective.
FloatingParts find_floating_parts(PairMatrix& matrix);

}  // namespace thalweg
