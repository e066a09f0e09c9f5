// A level's matrix on the host, as a weighted graph: (A x)_i = shift_i x_i + sum_j w_ij (x_i - x_j).
#pragma once

#include "comm/halo_plan.hpp"
#include "core/csr.hpp"
#include "deflation/column_numbering.hpp"

namespace thalweg {

/// Rounding the weights of this form changes energies by as little, however ill-conditioned the matrix is.
struct PairMatrix {
  Csr weights;  ///< Minus the off-diagonal entries; none is zero.
  Buffer<double> shift, diagonal;
  Buffer<std::uint8_t> floating;  ///< Whether the row's connected part has the constants as its null space.
  HaloPlan plan;
  bool is_finest = false;

  [[nodiscard]] Index rows() const { return weights.rows(); }
  [[nodiscard]] GlobalIndex total_rows() const { return plan.ownership().total(); }
  [[nodiscard]] bool is_coupled(Index row) const { return weights.length(row) > 0; }
  /// The finest level's uncoupled rows are solved outright, and a row of zeros on any level has nothing to solve.
  [[nodiscard]] bool iterates(Index row) const { return is_finest ? is_coupled(row) : diagonal[row] > 0; }
  /// In a floating part the shifts are round-off, which must not give the constants an energy of either sign.
  [[nodiscard]] double iterated_shift(Index row) const { return iterates(row) && floating[row] == 0 ? shift[row] : 0; }
  [[nodiscard]] std::span<const double> weights_of(Index row) const {
    return {weights.values.data() + weights.offsets[row], weights.values.data() + weights.offsets[row + 1]};
  }
};

/// Each row's largest weight, or zero; ghosts included. Collective.
Buffer<double> largest_weights(const PairMatrix& matrix);

/// Rows from any ranks, with global columns.
struct FetchedRows {
  struct Row {
    double shift, diagonal;
    Index length;
    std::uint8_t floating;
  };
  struct Entry {
    GlobalIndex column;
    double weight;
  };
  Buffer<Row> rows;
  Buffer<Entry> entries;
};
/// Collective.
FetchedRows fetch_rows(const PairMatrix& matrix, std::span<const GlobalIndex> ascending_rows);

/// Appends rows, whose columns `columns` numbers.
void append_rows(const FetchedRows& fetched, ColumnNumbering& columns, PairMatrix& matrix);

/// The same matrix with its rows, in the same global order, shared out anew. Collective.
PairMatrix redistribute(const PairMatrix& matrix, const Ownership& ownership);

}  // namespace thalweg
