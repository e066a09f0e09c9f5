#include "host/setup/ordering.hpp"

#include "core/timer.hpp"
#include "host/node_graph.hpp"

namespace thalweg {
namespace {

constexpr Index window_rows = 256;
constexpr std::size_t least_slab = 12'000;
constexpr std::size_t widest_useful_front = 32'000;

struct Slabs {
  Buffer<Index> of_node;
  Index last_reached = 0;
};

/// Cuts a breadth-first walk over the owned nodes into slabs of whole fronts (Cuthill and McKee 1969). Where a single
/// front is too wide for 16 bits there is no cut, and the curve alone keeps most neighbours close.
Slabs walk_in_slabs(const ElementGroup& group, const Graph& graph, Index start) {
  Slabs slabs{Buffer<Index>(group.nodes(), -1)};
  Buffer<Index> walk;
  walk.reserve(group.nodes());
  Index slab = 0;
  const auto reach = [&](Index node) {
    if (slabs.of_node[node] >= 0 || !group.owns(node)) return;
    slabs.of_node[node] = slab;
    walk.push_back(node);
  };
  std::size_t next = 0;
  std::size_t slab_start = 0;
  for (Index seed = -1; seed < group.nodes(); ++seed) {
    reach(seed < 0 ? start : seed);
    while (next < walk.size()) {
      const std::size_t front_end = walk.size();
      if (front_end - slab_start >= least_slab && front_end - next <= widest_useful_front) {
        slab_start = front_end;
        ++slab;
      }
      for (; next < front_end; ++next) std::ranges::for_each(graph.neighbours(walk[next]), reach);
    }
  }
  if (!walk.empty()) slabs.last_reached = walk.back();
  return slabs;
}

}  // namespace

NodeOrder order_nodes(const ElementGroup& group, std::span<const MeshBoundary> boundaries) {
  const ScopedTimer timer("ordering");
  const Index nodes = group.nodes();
  if (nodes == 0) return {};
  const Graph graph = node_graph(group.cells, nodes, nodes, group.image_nodes);
  // A second walk, from where the first ended, runs along the mesh's longest way and so has narrow fronts.
  Buffer<Index> slabs = walk_in_slabs(group, graph, walk_in_slabs(group, graph, 0).last_reached).of_node;
  const Index frontier = std::ranges::max(slabs) + 1;
  for (Index node = 0; node < nodes; ++node) {
    if (group.owns(node)) continue;
    for (const Index neighbour : graph.neighbours(node))
      if (group.owns(neighbour)) slabs[neighbour] = frontier;
  }
  Graph by_slab = group_by_row(frontier + 1, [&](const auto& add) {
    for (Index node = 0; node < nodes; ++node) add(slabs[node], node);
  });
  NodeOrder order{std::move(by_slab.columns), static_cast<Index>(by_slab.offsets[frontier])};

  Buffer<std::uint8_t> on_boundary(nodes, 0);
  for (const MeshBoundary& boundary : boundaries)
    for (const ElementBlock& faces : boundary.faces)
      for (const Index point : faces.points) on_boundary[group.node_of(point)] = 1;
  const auto sort_windows = [&](std::span<Index> rows) {
    const auto sort_window = [&](std::size_t window) {
      const auto own =
          rows.subspan(window * window_rows, std::min<std::size_t>(window_rows, rows.size() - window * window_rows));
      std::array<std::pair<Index, Index>, window_rows> keyed;
      for (std::size_t k = 0; k < own.size(); ++k)
        keyed[k] = {(on_boundary[own[k]] * 1024 - std::min(graph.length(own[k]), 1023)) * window_rows + k, own[k]};
      std::sort(keyed.begin(), keyed.begin() + own.size(), [](auto a, auto b) { return a.first < b.first; });
      for (std::size_t k = 0; k < own.size(); ++k) own[k] = keyed[k].second;
    };
    parallel_for(divide_up<std::size_t>(rows.size(), window_rows), sort_window, 8);
  };
  sort_windows(std::span(order.nodes).first(order.interior));
  sort_windows(std::span(order.nodes).subspan(order.interior));
  return order;
}

}  // namespace thalweg
