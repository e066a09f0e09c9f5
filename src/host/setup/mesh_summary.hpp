// Figures that describe a whole mesh and its partition. Everything here is collective.
#pragma once

#include "host/dual_mesh.hpp"
#include "host/geometry.hpp"
#include "host/positions.hpp"

namespace thalweg {

/// The worst value of some measure of quality, and the centre of the cell that has it.
struct WorstCell {
  double value;
  Vector position;
};

struct MeshSummary {
  struct Boundary {
    double area;
    Bounds bounds;
  };

  std::vector<GlobalIndex> cells;    ///< For each of the mesh's blocks.
  std::vector<Boundary> boundaries;  ///< For each of the mesh's boundaries.
  GlobalIndex pairs = 0;
  double volume = 0;
  Bounds bounds;
  WorstCell shortest_edge{};
  WorstCell edge_ratio{};   ///< A cell's longest edge over its shortest.
  WorstCell corner_sine{};  ///< The Jacobian of unit edges: one at a cube's corner, and zero at a flat one.
};

MeshSummary summarise_mesh(const LocalMesh& mesh, const DualMesh& dual);

struct PartitionSummary {
  int parts = 1;
  double imbalance = 1;  ///< The largest part's nodes over the mean.
  GlobalIndex cut = 0;   ///< Pairs between parts.
  int most_neighbours = 0;
  double mean_neighbours = 0;
};

/// Of the partition among the mesh's ranks.
PartitionSummary summarise_partition(const LocalMesh& mesh, const DualMesh& dual);
/// Of a partition of a single rank's mesh into so many parts.
PartitionSummary preview_partition(const LocalMesh& mesh, const DualMesh& dual, int parts, const MeshOptions& options);

}  // namespace thalweg
