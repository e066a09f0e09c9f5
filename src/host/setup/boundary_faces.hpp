// Finds the faces that only one cell has, and the boundary that each belongs to.
#pragma once

#include "host/setup/element_group.hpp"

namespace thalweg {

/// Collective. Faces in no group form the boundary "untagged", and one in several goes to the smallest. Groups with
/// no exterior face are left out. Refuses cells that overlap. What was ignored goes to the mesh's notes.
std::vector<MeshBoundary> find_boundaries(MeshSlice& mesh, const ElementGroup& group);

}  // namespace thalweg
