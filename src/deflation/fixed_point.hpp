// The unit of transfer weights.
#pragma once

namespace thalweg {

/// Weights are 16-bit multiples of one over this, so that a row can sum to exactly one and keep constants exact.
inline constexpr int fixed_point_one = 1 << 15;

}  // namespace thalweg
