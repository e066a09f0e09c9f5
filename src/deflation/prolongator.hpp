// The interpolation from a level's aggregates to its rows.
#pragma once

#include <array>

#include "deflation/aggregation.hpp"
#include "deflation/fixed_point.hpp"

namespace thalweg {

struct Prolongator {
  /// Few entries keep the coarse matrix sparse, and equal widths leave slices without padding.
  static constexpr int width = 4;
  /// Unused entries come last, with weight zero and a valid column.
  template <class Column>
  struct Row {
    std::array<Column, width> columns;
    std::array<std::uint16_t, width> weights;
  };

  Buffer<Row<Index>> rows;  ///< Of the fine level's owned rows and ghosts.
  ColumnNumbering columns;
};

/// Constant on each aggregate. Collective.
Prolongator constant_prolongator(const PairMatrix& matrix, const Aggregates& aggregates);

/// The constant one after a Jacobi step on each row's strong pairs. Collective.
Prolongator smoothed_prolongator(const PairMatrix& matrix, const Aggregates& aggregates,
                                 std::span<const double> largest);

/// The owned rows, with weights as whole numbers.
Csr prolongation_rows(const Prolongator& prolongator, Index owned);

/// The transpose: a row for every column, owned or not, with ascending fine rows, ghosts included.
Csr restriction_rows(const Prolongator& prolongator);

}  // namespace thalweg
