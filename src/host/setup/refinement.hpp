// Uniform refinement of a sliced mesh.
#pragma once

#include "host/mesh_slice.hpp"

namespace thalweg {

/// Collective: halves every edge. The new numbering, each node followed by the new ones that hang on it, does not
/// depend on the ranks. New nodes go to the owner of the node that they hang on.
void refine_mesh(MeshSlice& mesh);

}  // namespace thalweg
