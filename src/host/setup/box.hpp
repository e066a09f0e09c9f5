// Generates a box, each rank its own slice.
#pragma once

#include "host/mesh_options.hpp"
#include "host/mesh_slice.hpp"

namespace thalweg {

/// At least as many cells as the box will have.
double most_box_cells(const BoxOptions& box);

MeshSlice generate_box(const Communicator& ranks, const BoxOptions& box);

}  // namespace thalweg
