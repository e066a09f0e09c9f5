#include "flow/walls.hpp"

namespace thalweg {

WallGeometry::WallGeometry(const Grid& grid, const DualMesh& dual, const Boundaries& boundaries)
    : areas(boundaries.areas_on(&Patch::is_wall)), distances(grid.owned(), 0) {
  areas.resize(grid.mesh().nodes());
  grid.mesh().halo.fill_ghosts(areas);
  for (Index node = 0; node < grid.owned(); ++node) {
    if (areas[node] == 0) continue;
    double inward = 0;
    for (Offset entry = dual.pairs.offsets[node]; entry < dual.pairs.offsets[node + 1]; ++entry)
      if (areas[dual.pairs.columns[entry]] == 0) inward += dual.weights[entry];
    // In corners the weights can vanish or turn negative.
    const double most = 4 * dual.volumes[node] / areas[node];
    distances[node] = inward * most > areas[node] ? areas[node] / inward : most;
  }
}

}  // namespace thalweg
