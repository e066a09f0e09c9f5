// Packing of halo messages.
#pragma once

#include "device/launch.hpp"

namespace thalweg {

/// Copies the listed rows of a field, each `words` 32-bit words long, into one run.
struct PackRows {
  using Scalar = float;
  View<const Index> listed, field;
  View<Index> packed;
  int words;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto from = rows.load(listed) * words;
    const auto to = rows.index() * words;
    for (int word = 0; word < words; ++word) rows.scatter(packed + word, to, rows.gather(field + word, from));
  }
};

}  // namespace thalweg
