#include "host/geometry.hpp"

namespace thalweg {

Vector mean_position(Shape shape, const CornerVectors& x) {
  Vector sum{};
  for (int k = 0; k < corner_count(shape); ++k) sum += x[k];
  return (1.0 / corner_count(shape)) * sum;
}

std::array<Vector, 4> face_shares(Shape face, std::span<const Vector> x) {
  if (face != Shape::quadrilateral) {
    const Vector edge = x[1] - x[0];
    const Vector share = face == Shape::line ? 0.5 * Vector{edge.y, -edge.x, 0} : (1.0 / 6) * cross(edge, x[2] - x[0]);
    return {share, share, share};
  }
  // The area vector is bilinear in the face's own coordinates.
  std::array<Vector, 4> at{};
  std::array<Vector, 4> shares{};
  for (int k = 0; k < 4; ++k) at[k] = cross(x[(k + 1) % 4] - x[k], x[(k + 3) % 4] - x[k]);
  for (int k = 0; k < 4; ++k)
    shares[k] = (1.0 / 36) * (4.0 * at[k] + 2.0 * (at[(k + 1) % 4] + at[(k + 3) % 4]) + at[(k + 2) % 4]);
  return shares;
}

}  // namespace thalweg
