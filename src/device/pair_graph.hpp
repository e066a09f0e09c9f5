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

inline constexpr std::size_t cache_line = 64;

/// A hint names this many consecutive values of a field.
constexpr Index hint_span(std::size_t scalar_bytes) { return static_cast<Index>(cache_line / scalar_bytes); }

struct PairGraph {
  View<const Slice> slices;  ///< One more than there are slices.
  View<const std::uint16_t> near_columns;
  View<const Index> wide_columns;
  View<const Index> hints;  ///< On the CPU, for each slice column: where later slices will gather from uncached memory.
  int log_height = 0;
};

}  // namespace thalweg
