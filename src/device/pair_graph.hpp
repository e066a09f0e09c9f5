// The sliced-ELL pattern as kernels see it.
#pragma once

#include "device/view.hpp"

namespace thalweg {

/// `height` consecutive rows, padded to one length and stored a column of the slice at a time.
struct Slice {
  Index first;       ///< Slice columns before this slice; its entries start at first * height.
  Index base;        ///< Added to the 16-bit columns.
  Index first_wide;  ///< Like `first`, into the 32-bit columns, where 16 bits do not span the slice; else -1.
};

struct PairGraph {
  View<const Slice> slices;  ///< One more than there are slices.
  View<const std::uint16_t> near_columns;
  View<const Index> wide_columns;
  int log_height = 0;
};

}  // namespace thalweg
