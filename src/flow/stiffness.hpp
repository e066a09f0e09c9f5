// How stiff diffusion is on a mesh.
#pragma once

#include "flow/grid.hpp"

namespace thalweg {

/// For each owned node, a bound on the eigenvalues of the Laplacian near it, given which nodes are fixed.
struct Stiffness {
  Stiffness(const Grid& grid, const DualMesh& dual, const Buffer<Flag>& kinds);
  Array<float> nodal;
  Array<double> scaling;  ///< Of the nodes and ghosts, under which Gershgorin's bound is sharp. Zero where fixed.
  double largest = 0;     ///< Among the nodes of all ranks that are not fixed.
};

}  // namespace thalweg
