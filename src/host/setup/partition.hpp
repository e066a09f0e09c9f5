// Decides which rank will own each node. Both ways are collective, and set `owners` and `partitioned`.
#pragma once

#include "core/graph_partition.hpp"
#include "host/mesh_options.hpp"
#include "host/mesh_slice.hpp"

namespace thalweg {

inline PartitionGoal partition_goal(const MeshOptions& options) {
  return options.even_neighbours ? PartitionGoal::even_neighbours : PartitionGoal::least_cut;
}

void partition_mesh(MeshSlice& mesh, const MeshOptions& options);

/// Gives each rank the nodes that it lists, unless the lists together are not the mesh's nodes.
void adopt_partition(MeshSlice& mesh, std::span<const GlobalIndex> own_nodes);

}  // namespace thalweg
