#include "host/geometry.hpp"

namespace thalweg {

std::string position_text(const Vector& position, int dimension) {
  const Vector p = position + Vector{};  // Turns -0 into 0.
  return dimension == 2 ? fmt::format("({:.7g}, {:.7g})", p.x, p.y)
                        : fmt::format("({:.7g}, {:.7g}, {:.7g})", p.x, p.y, p.z);
}

Bounds Bounds::over(const Communicator& ranks) const {
  std::array ends = {-low.x, -low.y, -low.z, high.x, high.y, high.z};
  ranks.max_each<double>(ends);
  return {{-ends[0], -ends[1], -ends[2]}, {ends[3], ends[4], ends[5]}};
}

Bounds bounds_of(std::span<const Vector> points) {
  Bounds bounds;
  for (const Vector& point : points) bounds.include(point);
  return bounds;
}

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
