#include "flow/grid.hpp"
#include "host/positions.hpp"

#include <limits>
#include <numeric>

namespace thalweg {

template <class T, class Value>
ArrayTriple<T> Grid::arrange_vectors(const Value& value, std::span<const Offset> skipped) const {
  ArrayTriple<T> arrays;
  for (int axis = 0; axis < 3; ++axis)
    arrays[axis] =
        pattern_.arrange<T>(pairs_, [&](Index row, Offset entry) { return value(row, entry)[axis]; }, skipped);
  return arrays;
}

Grid::Grid(Executor& executor, const LocalMesh& mesh, DualMesh& dual)
    : executor_(&executor),
      mesh_(&mesh),
      pairs_(dual.pairs),
      host_volumes_(dual.volumes),
      total_volume_(mesh.ranks().sum(std::accumulate(dual.volumes.begin(), dual.volumes.end(), 0.0))),
      pattern_(executor, pairs_),
      halo_(executor, mesh.halo),
      split_(pairs_, mesh.owned()),
      c_(arrange_vectors<double>([&](Index row, Offset entry) { return dual.c_ij(row, entry); })),
      w_(pattern_.arrange<double>(pairs_, [&](Index /*row*/, Offset entry) { return dual.weights[entry]; })),
      volumes_(executor, dual.volumes),
      scratch_(executor, 8),
      normals_(executor, dual.normals) {
  const auto is_irregular = [&](Index node) { return dual.is_irregular(node); };
  const Buffer<Offset> skipped = pattern_.slots_to_skip(is_irregular);
  irregular_ = nodal<Flag>(is_irregular);
  skipped_ = {executor, skipped};
  s_ = arrange_vectors<double>([&](Index row, Offset entry) { return dual.symmetric_part(row, entry); }, skipped);
  dual.areas = Buffer<Vector>();
  dual.symmetric_parts = Buffer<Vector>();
}

Vec3<View<const float>> Grid::edges() {
  if (!edges_.x.view())
    edges_ = arrange_vectors<float>([&](Index row, Offset entry) { return mesh_->edge(row, pairs_.columns[entry]); });
  return edges_;
}

std::string Grid::place_of_peak(std::span<const double> scores) const {
  struct Peak {
    double score = -1;
    Vector position = {};
  } own;
  for (Index node = 0; node < owned(); ++node) {
    const double score = std::isnan(scores[node]) ? std::numeric_limits<double>::infinity() : scores[node];
    if (score > own.score) own = {score, mesh_->points[node]};
  }
  return position_text(std::ranges::max(ranks().all_gather(own), {}, &Peak::score).position, mesh_->dimension);
}

}  // namespace thalweg
