// The shape of a GPU launch.
#pragma once

#include "core/types.hpp"

namespace thalweg {

inline constexpr int block_threads = 256;

/// The first argument of every GPU kernel.
struct GridRows {
  Index first = 0, last = 0;
  double* results = nullptr;
  double* block_totals = nullptr;       ///< For each reduction, one value of each block.
  unsigned* finished_blocks = nullptr;  ///< Zero between launches.
  bool accumulate = false;

  bool operator==(const GridRows&) const = default;
};

}  // namespace thalweg
