#include "host/positions.hpp"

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

}  // namespace thalweg
