// Finds which nodes are translated copies of each other. Everything here is collective and adds to the lattice.
#pragma once

#include "host/mesh_slice.hpp"

namespace thalweg {

/// Node `to` lies at node `from` plus `shift`.
struct PeriodicLink {
  GlobalIndex from, to;
  Corner shift;
};

/// Matches the nodes of two boundaries by position. Refuses one that has no partner, with its gap.
Buffer<PeriodicLink> link_boundaries(MeshSlice& mesh, const std::array<std::string, 2>& names);

/// Takes the mesh file's own pairs of nodes.
Buffer<PeriodicLink> link_file_pairs(MeshSlice& mesh);

}  // namespace thalweg
