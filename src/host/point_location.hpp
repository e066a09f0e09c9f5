// Interpolation of nodal fields at given positions.
#pragma once

#include "host/local_mesh.hpp"

namespace thalweg {

/// A field's value is the sum, over all ranks, of weights[k] field[nodes[k]]. Exact for linear fields.
struct PointStencil {
  bool inside = false;       ///< The same on every rank.
  std::vector<Index> nodes;  ///< Owned nodes only, so ghosts need not be current.
  std::vector<double> weights;
};

/// Collective, with the same positions on every rank.
std::vector<PointStencil> locate_points(const LocalMesh& mesh, std::span<const Vector> positions);

}  // namespace thalweg
