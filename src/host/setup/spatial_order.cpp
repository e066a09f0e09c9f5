#include "host/setup/spatial_order.hpp"

#include "core/grouping.hpp"
#include "core/timer.hpp"

namespace thalweg {

std::uint64_t curve_key(const Vector& position, const Bounds& bounds) {
  const double scale = (0x1p21 - 1) / std::max(bounds.longest_side(), 1e-200);
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis) {
    auto bits = static_cast<std::uint64_t>((position[axis] - bounds.low[axis]) * scale);
    bits = (bits | bits << 32U) & 0x1f00000000ffffU;
    bits = (bits | bits << 16U) & 0x1f0000ff0000ffU;
    bits = (bits | bits << 8U) & 0x100f00f00f00f00fU;
    bits = (bits | bits << 4U) & 0x10c30c30c30c30c3U;
    bits = (bits | bits << 2U) & 0x1249249249249249U;
    key |= bits << axis;
  }
  return key;
}

void sort_along_curve(Buffer<CurvePlace>& places) {
  constexpr int bucket_bits = 15;
  const Graph buckets = group_by_row(1 << bucket_bits, [&](const auto& add) {
    for (Index k = 0; k < std::ssize(places); ++k) add(static_cast<Index>(places[k].key >> (63 - bucket_bits)), k);
  });
  places = gather_rows(places, 1, buckets.columns);
  // Each thread takes the buckets that start in its share.
  parallel_ranges(buckets.entries(), [&](Offset first, Offset last) {
    for (auto start = std::ranges::lower_bound(buckets.offsets, first); *start < last; ++start)
      std::sort(places.begin() + start[0], places.begin() + start[1]);
  });
}

void order_cells_in_space(MeshSlice& mesh) {
  if (mesh.nodes.count() != mesh.nodes.total()) return;
  const ScopedTimer timer("order cells");
  const Index nodes = mesh.nodes.count();
  const Bounds bounds = bounds_of(mesh.positions);
  Buffer<CurvePlace> along(nodes);
  parallel_for(nodes, [&](Index node) { along[node] = {curve_key(mesh.positions[node], bounds), node}; });
  sort_along_curve(along);
  // Runs of nodes are order enough for the cache, and fewer places to scatter to.
  constexpr Index nodes_a_run = 64;
  Buffer<Index> run_of_node(nodes);
  parallel_for(nodes, [&](Index place) { run_of_node[along[place].node] = place / nodes_a_run; });
  for (Elements& cells : mesh.cells()) {
    const Index count = narrow<Index>(cells.size());
    Buffer<Index> runs(count);
    parallel_for(count, [&](Index cell) { runs[cell] = run_of_node[node_in(cells[cell][0])]; });
    const Graph order = group_by_row(divide_up(nodes, nodes_a_run), [&](const auto& add) {
      for (Index cell = 0; cell < count; ++cell) add(runs[cell], cell);
    });
    cells.corners = gather_rows(cells.corners, corner_count(cells.shape), order.columns);
    cells.labels = gather_rows(cells.labels, 1, order.columns);
  }
}

}  // namespace thalweg
