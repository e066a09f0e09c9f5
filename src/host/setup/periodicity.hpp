// Merges periodic images into one node each, before the mesh is partitioned.
#pragma once

#include "host/local_mesh.hpp"
#include "host/mesh_slice.hpp"

namespace thalweg {

/// Collective. Cells keep their shape: a corner that was an image becomes its node plus a shift.
void join_periodic_nodes(MeshSlice& mesh, const MeshOptions& options);

/// Refuses a periodic boundary whose nodes all matched but whose faces did not.
void require_joined_faces(const LocalMesh& mesh, const MeshOptions& options);

}  // namespace thalweg
