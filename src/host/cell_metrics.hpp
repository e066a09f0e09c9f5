// What one cell adds to the dual metrics.
#pragma once

#include "host/geometry.hpp"

namespace thalweg {

/// Relative to its neighbours, a metric below this is rounding, of the arithmetic or of a file's coordinates.
inline constexpr double metric_rounding = 1e-10;

inline bool is_rounding_beside(const Vector& part, const Vector& whole) {
  return dot(part, part) <= metric_rounding * metric_rounding * dot(whole, whole);
}

struct CellMetrics {
  struct Pair {
    int i, j;          ///< Corners.
    Vector area;       ///< c_ij - c_ji
    Vector symmetric;  ///< c_ij + c_ji
    double weight;     ///< w_ij
  };

  std::array<double, most_corners> volumes;
  int pair_count;  ///< Pairs whose metrics all vanish are left out.
  std::array<Pair, most_corners*(most_corners - 1) / 2> pairs;
};

void measure_cell(Shape shape, const CornerVectors& x, CellMetrics& metrics);

/// The pairs that measure_cell() gives.
enum class Coupling : std::uint8_t {
  any,
  edges,       ///< Only the cell's edges, as in an upright prism.
  brick_edges  ///< And they have no symmetric parts, as in a rectangle or a brick.
};

Coupling coupling_of(Shape shape, const CornerVectors& x);

}  // namespace thalweg
