// Sizes of single cells and faces.
#pragma once

#include <algorithm>
#include <cmath>

#include "device/pack_math.hpp"
#include "host/local_mesh.hpp"

namespace thalweg {

/// One vector for each corner of a cell or face.
using CornerVectors = std::array<Vector, most_corners>;

inline double magnitude(const Vector& v) { return pack::norm(v); }

inline CornerVectors corner_positions(std::span<const Vector> points, std::span<const Index> corners) {
  CornerVectors x;  // NOLINT(cppcoreguidelines-pro-type-member-init): only the corners that exist are read
  for (std::size_t k = 0; k < corners.size(); ++k) x[k] = points[corners[k]];
  return x;
}

Vector mean_position(Shape shape, const CornerVectors& x);

/// The integral of phi_k n over a face, for each corner k; exact on a warped quadrilateral.
std::array<Vector, 4> face_shares(Shape face, std::span<const Vector> x);

/// The edges that leave a corner, right-handed in a valid cell. In two dimensions the third is the unit z.
struct CornerFrame {
  std::array<int, 3> ends;
  std::array<Vector, 3> edges;

  [[nodiscard]] double jacobian() const { return dot(edges[0], cross(edges[1], edges[2])); }
  /// The Jacobian of edges of unit length.
  [[nodiscard]] double sine() const {
    return jacobian() / std::sqrt(dot(edges[0], edges[0]) * dot(edges[1], edges[1]) * dot(edges[2], edges[2]));
  }
};

/// The first corners of a cell, whose frames describe it: one of a simplex, and never a pyramid's apex.
constexpr int frame_count(Shape shape) {
  return is_simplex(shape) ? 1 : shape == Shape::pyramid ? 4 : corner_count(shape);
}

/// The far ends of the edges of a corner's frame; the third is -1 in two dimensions.
inline const std::array<int, 3>& edge_ends(Shape shape, int corner) {
  // clang-format off
  static constexpr std::array<std::array<std::array<int, 3>, most_corners>, all_shapes.size()> ends_of = {{
      {},
      {{{1, 2, -1}}},
      {{{1, 3, -1}, {2, 0, -1}, {3, 1, -1}, {0, 2, -1}}},
      {{{1, 2, 3}}},
      {{{1, 3, 4}, {2, 0, 4}, {3, 1, 4}, {0, 2, 4}}},
      {{{1, 2, 3}, {2, 0, 4}, {0, 1, 5}, {5, 4, 0}, {3, 5, 1}, {4, 3, 2}}},
      {{{1, 3, 4}, {2, 0, 5}, {3, 1, 6}, {0, 2, 7}, {7, 5, 0}, {4, 6, 1}, {5, 7, 2}, {6, 4, 3}}},
  }};
  // clang-format on
  return ends_of[static_cast<int>(shape)][corner];
}

inline CornerFrame corner_frame(Shape shape, const CornerVectors& x, int corner) {
  const auto& ends = edge_ends(shape, corner);
  const Vector& at = x[corner];
  return {ends, {x[ends[0]] - at, x[ends[1]] - at, ends[2] < 0 ? Vector{0, 0, 1} : x[ends[2]] - at}};
}

}  // namespace thalweg
