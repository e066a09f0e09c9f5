// Compressed sparse rows on the host: the form of graphs and matrices during input and set-up.
#pragma once

#include <span>

#include "core/buffer.hpp"
#include "core/types.hpp"

namespace thalweg {

struct Graph {
  Buffer<Offset> offsets = {0};
  Buffer<Index> columns;

  [[nodiscard]] Index rows() const { return static_cast<Index>(offsets.size() - 1); }
  [[nodiscard]] Offset entries() const { return offsets.back(); }
  [[nodiscard]] Index length(Index row) const { return static_cast<Index>(offsets[row + 1] - offsets[row]); }
  [[nodiscard]] std::span<const Index> neighbours(Index row) const {
    return {columns.data() + offsets[row], columns.data() + offsets[row + 1]};
  }
};

struct Csr : Graph {
  Buffer<double> values;
};

}  // namespace thalweg
