// Groups a rank's rows into the vertices of the next level.
#pragma once

#include "deflation/pair_matrix.hpp"

namespace thalweg {

struct Aggregates {
  static constexpr Index none = -1;  ///< For rows that smoothing alone settles.
  Buffer<Index> of_row;
  Index count = 0;
};

/// Each root with its strong neighbours (Vanek, Mandel and Brezina 1996). `largest` is from largest_weights().
Aggregates aggregate_neighbourhoods(const PairMatrix& matrix, std::span<const double> largest);

/// About `parts` pieces, by graph partitioning.
Aggregates aggregate_by_partition(const PairMatrix& matrix, Index parts);

}  // namespace thalweg
