#include "host/readers/cells_from_faces.hpp"

#include <optional>

#include "host/node_graph.hpp"

namespace thalweg {
namespace {

/// How many faces of each size from 0 to 4 a cell has.
using FaceCensus = std::array<int, 5>;

std::optional<Shape> shape_with(const FaceCensus& census) {
  for (const Shape shape : std::span(all_shapes).subspan(1)) {
    FaceCensus own{};
    for (const Side& side : topology(shape).faces()) ++own[side.size];
    if (own == census) return shape;
  }
  return std::nullopt;
}

/// The far end of the edge that leaves the base at `node`.
std::optional<GlobalIndex> node_beyond(GlobalIndex node, const SidedFace& base, std::span<const SidedFace> faces,
                                       std::span<const Index> own) {
  for (const Index face : own) {
    const auto ring = faces[face].corners();
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const GlobalIndex next = ring[(k + 1) % ring.size()];
      const GlobalIndex other = ring[k] == node ? next : next == node ? ring[k] : node;
      if (std::ranges::count(base.corners(), other) == 0) return other;
    }
  }
  return std::nullopt;
}

bool add_cell_of(MeshSlice& mesh, Index cell, std::span<const SidedFace> faces, std::span<const Index> own) {
  FaceCensus census{};
  for (const Index face : own) ++census[faces[face].size];
  const auto shape = shape_with(census);
  if (!shape) return false;
  const int base_size = topology(*shape).sides[0].size;
  SidedFace base = faces[*std::ranges::find(own, base_size, [&](Index face) { return faces[face].size; })];
  if (base.cells[0] != cell) std::reverse(base.nodes.begin(), base.nodes.begin() + base_size);
  std::array<Corner, most_corners> corners{};
  std::ranges::copy(base.corners(), corners.begin());
  for (int k = base_size; k < corner_count(*shape); ++k) {
    const auto far_end = node_beyond(base.nodes[base_size == 2 ? 3 - k : k - base_size], base, faces, own);
    if (!far_end) return false;
    corners[k] = *far_end;
  }
  mesh[*shape].add(corners, cell);
  return true;
}

}  // namespace

void add_cells_from_faces(MeshSlice& mesh, std::span<const SidedFace> faces) {
  Index last = 0;
  for (const SidedFace& face : faces) last = std::max({last, face.cells[0], face.cells[1]});
  if (last > std::ssize(faces))
    refuse("{}: a face names cell {}, but {} faces cannot enclose so many", mesh.source, last, faces.size());
  const Graph around = group_by_row(last, [&](const auto& add) {
    for (Index face = 0; face < std::ssize(faces); ++face)
      for (const Index cell : faces[face].cells) add(cell - 1, face);
  });
  for (Index cell = 1; cell <= last; ++cell)
    if (!add_cell_of(mesh, cell, faces, around.neighbours(cell - 1)))
      refuse("{}: the {} faces of cell {} make no known shape; polyhedra and hanging nodes are not supported",
             mesh.source, around.length(cell - 1), cell);
}

}  // namespace thalweg
