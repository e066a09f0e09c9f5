#include "flow/slip_planes.hpp"

#include <algorithm>
#include <tuple>

#include "host/geometry.hpp"

namespace thalweg {

void SlipPlanes::merge(std::vector<Plane>& planes, const Plane& plane, bool same_boundary) {
  constexpr double smooth = 0.766, coplanar = 0.99999;  // cosines
  for (Plane& known : planes) {
    const double least = !same_boundary && (plane.symmetry || known.symmetry) ? coplanar : smooth;
    if (dot(unit_vector(known.area), unit_vector(plane.area)) < least) continue;
    known.area += plane.area;
    return;
  }
  planes.push_back(plane);
}

void SlipPlanes::add(std::span<const Vector> facets, bool symmetry) {
  // Merging depends on the order, which must not depend on the partition.
  std::vector<Vector> sorted(facets.begin(), facets.end());
  std::ranges::sort(sorted, {}, [](const Vector& v) { return std::tuple(v.x, v.y, v.z); });
  std::vector<Plane> own;
  for (const Vector& facet : sorted) merge(own, {facet, symmetry}, true);
  for (const Plane& plane : own) merge(planes_, plane, false);
}

std::pair<Flag, Vector> SlipPlanes::freedom(int dimension) const {
  constexpr double parallel = 1e-6, grazing = 0.3;  // sines
  const Vector first = unit_vector(planes_.front().area);
  Vector total = {}, edge = {};
  for (const Plane& plane : planes_) {
    total += plane.area;
    const Vector line = cross(first, unit_vector(plane.area));
    if (magnitude(line) > magnitude(edge)) edge = line;
  }
  if (magnitude(edge) < parallel) return {Constraints::in_plane, first};
  const auto blocks_edge = [&](const Plane& plane) {
    return std::abs(dot(unit_vector(edge), unit_vector(plane.area))) > grazing;
  };
  if (dimension == 2 || std::ranges::any_of(planes_, blocks_edge)) return {Constraints::fixed, {}};
  if (planes_.size() > 2) edge -= dot(edge, unit_vector(total)) * unit_vector(total);
  return {Constraints::on_line, unit_vector(edge)};
}

}  // namespace thalweg
