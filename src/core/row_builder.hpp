// Builds compressed rows on all threads.
#pragma once

#include <map>
#include <mutex>
#include <numeric>

#include "core/csr.hpp"
#include "core/threads.hpp"

namespace thalweg {

/// Rows of the given lengths, their entries unset.
template <class Length>
Csr rows_of_length(Index rows, const Length& length) {
  Csr matrix;
  matrix.offsets.resize(rows + 1);
  parallel_for(rows, [&](Index row) { matrix.offsets[row + 1] = length(row); });
  std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
  matrix.columns.resize(matrix.entries());
  matrix.values.resize(matrix.entries());
  return matrix;
}

/// The entries for which keep(row, entry) holds.
template <class Keep>
Csr filter_entries(const Csr& all, const Keep& keep) {
  Csr kept = rows_of_length(all.rows(), [&](Index row) {
    Index length = 0;
    for (Offset entry = all.offsets[row]; entry < all.offsets[row + 1]; ++entry) length += keep(row, entry);
    return length;
  });
  parallel_for(all.rows(), [&](Index row) {
    // Writing every entry and moving on only for kept ones spares a branch.
    for (Offset entry = all.offsets[row], to = kept.offsets[row]; to < kept.offsets[row + 1]; ++entry) {
      kept.columns[to] = all.columns[entry];
      kept.values[to] = all.values[entry];
      to += keep(row, entry);
    }
  });
  return kept;
}

/// Appends entries to the row being built.
class RowWriter {
 public:
  void add(Index column, double value) {
    columns_.push_back(column);
    values_.push_back(value);
  }

 private:
  template <class MakeFiller>
  friend Csr build_rows(Index rows, const MakeFiller& make_filler, Index likely_length);
  Buffer<Index> columns_;
  Buffer<double> values_;
};

/// For rows whose lengths are not known beforehand. Each thread calls make_filler() for its own fill(row, RowWriter&).
template <class MakeFiller>
Csr build_rows(Index rows, const MakeFiller& make_filler, Index likely_length) {
  constexpr Offset serial_rows = 64;
  Buffer<Index> lengths(rows);
  std::map<Index, RowWriter> pieces;
  std::mutex pieces_mutex;
  const auto fill_range = [&](Index first, Index last) {
    if (first == last) return;
    auto fill = make_filler();
    RowWriter writer;
    writer.columns_.reserve(Offset{last - first} * likely_length);
    writer.values_.reserve(Offset{last - first} * likely_length);
    for (Index row = first; row < last; ++row) {
      const auto before = writer.columns_.size();
      fill(row, writer);
      lengths[row] = static_cast<Index>(writer.columns_.size() - before);
    }
    const std::scoped_lock lock(pieces_mutex);
    pieces.emplace(first, std::move(writer));
  };
  parallel_ranges(rows, fill_range, serial_rows);

  Csr matrix = rows_of_length(rows, [&](Index row) { return lengths[row]; });
  const auto copy_piece = [&](Index k) {
    const auto& [first, piece] = *std::next(pieces.begin(), k);
    std::ranges::copy(piece.columns_, matrix.columns.begin() + matrix.offsets[first]);
    std::ranges::copy(piece.values_, matrix.values.begin() + matrix.offsets[first]);
  };
  parallel_for(static_cast<Index>(pieces.size()), copy_piece, 1);
  return matrix;
}

}  // namespace thalweg
