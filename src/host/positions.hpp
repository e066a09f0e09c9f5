// Where points lie: as text for messages, and as the box around them.
#pragma once

#include <algorithm>
#include <limits>

#include "comm/communicator.hpp"
#include "core/vec3.hpp"

namespace thalweg {

/// "(x, y)" or "(x, y, z)".
std::string position_text(const Vector& position, int dimension);

struct Bounds {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Vector low = {far, far, far};
  Vector high = {-far, -far, -far};

  void include(const Vector& p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  [[nodiscard]] double longest_side() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }
  [[nodiscard]] Bounds over(const Communicator& ranks) const;
};

Bounds bounds_of(std::span<const Vector> points);

}  // namespace thalweg
