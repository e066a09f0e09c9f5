// The directions in which a node on slip and symmetry boundaries may move.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// Faces that meet at less than 40 degrees are one smooth wall. A symmetry plane merges with no other boundary unless
/// the two are coplanar.
class SlipPlanes {
 public:
  /// The outward area vectors of one boundary's faces around the node.
  void add(std::span<const Vector> facets, bool symmetry);
  /// The kind and the axis of Constraints. No flux crosses the sum of the facets.
  [[nodiscard]] std::pair<Flag, Vector> freedom(int dimension) const;

 private:
  struct Plane {
    Vector area;
    bool symmetry;
  };
  static void merge(std::vector<Plane>& planes, const Plane& plane, bool same_boundary);

  std::vector<Plane> planes_;
};

}  // namespace thalweg
