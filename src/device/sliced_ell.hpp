// Sliced-ELL storage: one pattern, shared by any number of coefficient arrays.
#pragma once

#include "core/csr.hpp"
#include "core/threads.hpp"
#include "device/array.hpp"
#include "device/pair_graph.hpp"

namespace thalweg {

class SlicedEll {
 public:
  /// What a padding entry points at. Its coefficients are zero, so it only has to be safe to read.
  enum class Padding { own_row, any_column };

  SlicedEll() = default;
  /// Keeps the order of rows and of entries. `scalar_bytes` is the size of the narrowest number its kernels compute in.
  SlicedEll(Executor& executor, const Graph& graph, std::size_t scalar_bytes = sizeof(double),
            Padding padding = Padding::own_row);

  operator PairGraph() const { return {slices_, near_columns_, wide_columns_, log_height_}; }

  [[nodiscard]] Index rows() const { return rows_; }
  /// The size of a coefficient array, padding included.
  [[nodiscard]] Offset slots() const { return Offset{host_slices_.back().first} << log_height_; }
  /// Where the k-th entry of a row is kept.
  [[nodiscard]] Offset slot(Index row, Index k) const {
    return (Offset{host_slices_[row >> log_height_].first + k} << log_height_) + (row & (height() - 1));
  }

  /// A coefficient array with value(row, position in graph.columns) at each entry and zero at the padding.
  template <class T, class Value>
  [[nodiscard]] Array<T> arrange(const Graph& graph, const Value& value) const {
    return Array<T>::filled_on_host(*executor_, slots(), [&](T* arranged) {
      for_each_slice([&](Index slice, Index first_row, Index last_row) {
        std::fill(arranged + first_slot(slice), arranged + first_slot(slice + 1), T{});
        for (Index row = first_row; row < last_row; ++row) {
          T* to = arranged + slot(row, 0);
          for (Offset entry = graph.offsets[row]; entry < graph.offsets[row + 1]; ++entry, to += height())
            *to = static_cast<T>(value(row, entry));
        }
      });
    });
  }

 private:
  [[nodiscard]] Index height() const { return Index{1} << log_height_; }
  [[nodiscard]] Offset first_slot(Index slice) const { return Offset{host_slices_[slice].first} << log_height_; }

  template <class Body>
  void for_each_slice(const Body& body) const {
    const auto visit = [&](Index slice) { body(slice, slice * height(), std::min(rows_, (slice + 1) * height())); };
    parallel_for(divide_up(rows_, height()), visit, 64);
  }

  void measure_slices(const Graph& graph, Padding padding);
  template <class Column>
  void write_columns(const Graph& graph, Padding padding, Column* columns) const;

  Executor* executor_ = nullptr;
  Index rows_ = 0;
  int log_height_ = 0;
  Buffer<Slice> host_slices_ = {Slice{}};
  Array<Slice> slices_;
  Array<std::uint16_t> near_columns_;
  Array<Index> wide_columns_;
};

}  // namespace thalweg
