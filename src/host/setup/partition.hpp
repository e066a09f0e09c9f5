// Decides which rank will own each node. Everything here is collective, and sets `owners` and `partitioned`.
#pragma once

#include "host/mesh_options.hpp"
#include "host/mesh_slice.hpp"

namespace thalweg {

void partition_mesh(MeshSlice& mesh, const MeshOptions& options);

/// Gives each rank the nodes that it lists, unless the lists together are not the mesh's nodes.
void adopt_partition(MeshSlice& mesh, std::span<const GlobalIndex> own_nodes);

}  // namespace thalweg
