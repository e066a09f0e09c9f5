// What the wall law and the wall outputs know of each owned node.
#pragma once

#include "flow/boundaries.hpp"

namespace thalweg {

struct WallGeometry {
  WallGeometry(const Grid& grid, const DualMesh& dual, const Boundaries& boundaries);

  Buffer<double> areas;  ///< Zero off the walls.
  /// To the first nodes off the wall. As the Laplacian is exact for the wall distance, it is the area over the weights
  /// that lead there.
  Buffer<double> distances;
};

}  // namespace thalweg
