// The last stage of set-up: from a partitioned mesh to each rank's LocalMesh.
#pragma once

#include "host/local_mesh.hpp"
#include "host/mesh_slice.hpp"

namespace thalweg {

/// Collective.
LocalMesh localise_mesh(MeshSlice mesh);

}  // namespace thalweg
