// One rank's element group.
//
// A *node* is an unknown: the owned ones come first, then the ghosts, as in `halo`. A *point* is a corner of cells.
// The first points are the nodes themselves; in a periodic mesh, translated images of nodes follow them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "comm/halo_plan.hpp"
#include "host/lattice.hpp"
#include "host/mesh_options.hpp"
#include "host/shape.hpp"

namespace thalweg {

/// The points after the first `nodes` are periodic images of nodes.
inline Index node_of_point(Index point, Index nodes, std::span<const Index> image_nodes) {
  return point < nodes ? point : image_nodes[point - nodes];
}

/// Cells or faces of one shape.
struct ElementBlock {
  Shape shape{};
  Buffer<Index> points;

  [[nodiscard]] Index size() const { return static_cast<Index>(points.size() / corner_count(shape)); }
  [[nodiscard]] std::span<const Index> operator[](Index element) const {
    const std::size_t corners = corner_count(shape);
    return {points.data() + element * corners, corners};
  }
};

struct MeshBoundary {
  std::string name;
  GlobalIndex global_faces = 0;
  /// Those that touch an owned node, wound as a Side. Every rank has the same blocks, of which some may be empty.
  std::vector<ElementBlock> faces;
};

struct LocalMesh {
  std::string source;  ///< The file, or "box", for messages.
  int dimension = 0;
  HaloPlan halo;

  Buffer<Vector> points;
  Buffer<Index> image_nodes;  ///< The node of each point past the nodes.
  /// Each point's number in the whole mesh, whatever the partition: nodes from 0, then images from global_nodes().
  Buffer<GlobalIndex> global_ids;
  GlobalIndex global_cells = 0;
  Lattice lattice;

  /// Every cell that touches an owned node, with positive volume. Every rank has the same blocks; some may be empty.
  std::vector<ElementBlock> cells;
  /// The same on every rank. Periodic faces are inside the mesh, and in none of these.
  std::vector<MeshBoundary> boundaries;

  std::uint64_t fingerprint = 0;   ///< Of nodes, cells and boundaries, whatever the partition.
  std::vector<std::string> notes;  ///< What was dropped or repaired, to show to the user. The same on every rank.

  [[nodiscard]] const Communicator& ranks() const { return halo.ranks(); }
  [[nodiscard]] Index owned() const { return halo.owned(); }
  [[nodiscard]] Index nodes() const { return halo.with_ghosts(); }
  [[nodiscard]] GlobalIndex global_nodes() const { return halo.ownership().total(); }
  [[nodiscard]] Index node_of(Index point) const { return node_of_point(point, nodes(), image_nodes); }
  /// True on exactly one rank for each point of the whole mesh, images included.
  [[nodiscard]] bool owns_point(Index point) const { return node_of(point) < owned(); }
  /// True on exactly one rank for each cell and face: the one that counts it and writes it.
  [[nodiscard]] bool owns_element(std::span<const Index> corners) const { return owns_point(corners[0]); }
  /// x_j - x_i of two neighbouring nodes, across a periodic seam too.
  [[nodiscard]] Vector edge(Index i, Index j) const { return lattice.wrap(points[j] - points[i]); }
};

}  // namespace thalweg
