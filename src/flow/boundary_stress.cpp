#include "flow/boundary_stress.hpp"

#include <map>

#include "flow/kernels/forcing_kernels.hpp"
#include "host/geometry.hpp"

namespace thalweg {
namespace {

/// For each node, and each node of the faces around it: what the latter's velocity is crossed with.
using Arms = std::map<Index, std::map<Index, Vector>>;

bool is_flat(const Patch& patch, const Communicator& ranks) {
  Vector total{};
  double area = 0;
  for (const Vector& normal : patch.normals) total += normal, area += magnitude(normal);
  return magnitude({ranks.sum(total.x), ranks.sum(total.y), ranks.sum(total.z)}) >= (1 - 1e-10) * ranks.sum(area);
}

bool needs_stress(const Patch& patch, std::span<const ForceSettings> forces, const Communicator& ranks) {
  if (patch.is_wall()) return patch.settings.velocity && patch.settings.velocity->depends_on_position();
  const auto measures = [&](const ForceSettings& force) {
    return std::ranges::contains(force.boundaries, patch.settings.name);
  };
  return patch.slips() && (std::ranges::any_of(forces, measures) || !is_flat(patch, ranks));
}

void add_face(const LocalMesh& mesh, Shape shape, std::span<const Index> corners, Arms& arms) {
  const int count = corner_count(shape);
  const CornerVectors x = corner_positions(mesh.points, corners);
  const auto shares = face_shares(shape, x);
  Vector area{};
  for (int k = 0; k < count; ++k) area += shares[k];
  for (int own = 0; own < count; ++own) {
    if (!mesh.owns_point(corners[own])) continue;
    auto& row = arms[mesh.node_of(corners[own])];
    for (int k = 0; k < count; ++k) {
      const Vector arm =
          shape == Shape::line ? Vector{0, 0, 2.0 * k - 1} : 0.5 * (x[(k + 1) % count] - x[(k + count - 1) % count]);
      row[mesh.node_of(corners[k])] += dot(shares[own], area) / dot(area, area) * arm;
    }
  }
}

}  // namespace

BoundaryStress::BoundaryStress(const Grid& grid, const Boundaries& boundaries, std::span<const ForceSettings> forces)
    : executor_(&grid.executor()) {
  Arms arms;
  for (const MeshBoundary& boundary : grid.mesh().boundaries) {
    if (!needs_stress(boundaries.patch(boundary.name, {}), forces, grid.ranks())) continue;
    is_on_ = true;
    for (const ElementBlock& faces : boundary.faces)
      for (Index face = 0; face < faces.size(); ++face) add_face(grid.mesh(), faces.shape, faces[face], arms);
  }
  if (!is_on_) return;
  Buffer<Index> nodes;
  Graph table;
  Buffer<Vector> values;
  for (const auto& [node, row] : arms) {
    nodes.push_back(node);
    for (const auto& [other, arm] : row) {
      table.columns.push_back(other);
      values.push_back(1 / grid.volumes()[node] * arm);
    }
    table.offsets.push_back(std::ssize(table.columns));
  }
  last_turn_ = grid.nodal<Vector>();
  nodes_ = {*executor_, nodes};
  stencils_ = SlicedEll<double>(*executor_, table, Padding::any_column);
  for (int axis = 0; axis < 3; ++axis)
    arms_[axis] = stencils_.arrange<double>(table, [&](Index /*row*/, Offset entry) { return values[entry][axis]; });
}

void BoundaryStress::add(const Array<Vector>& velocity, const Diffusivity& viscosity, Array<Vector>& acceleration) {
  launch(*executor_, stencils_.rows(),
         AddBoundaryStress{nodes_, stencils_, arms_, viscosity, velocity, last_turn_, acceleration});
}

void BoundaryStress::archive(Archive& archive) {
  if (is_on_) archive.nodal("boundary_stress", last_turn_);
}

}  // namespace thalweg
