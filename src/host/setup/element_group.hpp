// A rank's cells once they have arrived, before its nodes get their final order.
#pragma once

#include "host/geometry.hpp"
#include "host/mesh_slice.hpp"
#include "host/positions.hpp"

namespace thalweg {

/// Nodes, owned or not, lie along a space-filling curve, and images follow them. No partition changes the relative
/// order of two points or of two cells, which is what makes sums over cells the same on any number of ranks.
struct ElementGroup {
  int rank = 0;
  Bounds bounds;  ///< Of all ranks' nodes.
  Buffer<Vector> points;
  Buffer<Corner> corners;  ///< What each point is in the sliced mesh.
  Buffer<int> owners;      ///< Of each node.
  Buffer<Index> image_nodes;
  std::vector<ElementBlock> cells;

  [[nodiscard]] Index nodes() const { return static_cast<Index>(owners.size()); }
  [[nodiscard]] Index node_of(Index point) const { return node_of_point(point, nodes(), image_nodes); }
  [[nodiscard]] bool owns(Index point) const { return owners[node_of(point)] == rank; }
};

/// Collective: takes the cells and nodes out of a partitioned mesh, and leaves it the faces around this rank's nodes.
/// Turns cells that are inside out, drops repeated ones and refuses flat or tangled ones.
ElementGroup gather_element_group(MeshSlice& mesh);

}  // namespace thalweg
