#include "host/node_graph.hpp"

#include "core/timer.hpp"
#include "host/shape_dispatch.hpp"

namespace thalweg {
namespace {

/// Calls reach(node) for the corners of the cells around a row that are coupled to it; for most, more than once.
template <Shape shape, class NodeOf, class Reach>
void reach_around(Index row, const ElementBlock& cells, const Graph& around, std::span<const Coupling> couplings,
                  const NodeOf& node_of, const Reach& reach) {
  constexpr Offset ahead = 32;
  const Index* const points = cells.points.data();
  for (Offset entry = around.offsets[row], end = around.offsets[row + 1]; entry < end; ++entry) {
    __builtin_prefetch(corners_of<shape>(points, around.columns[std::min(entry + ahead, around.entries() - 1)]).data());
    const Index cell = around.columns[entry];
    const auto corners = corners_of<shape>(points, cell);
    if (is_simplex(shape) || couplings.empty() || couplings[cell] == Coupling::any) {
      for (const Index point : corners) reach(node_of(point));
      continue;
    }
    for (int k = 0; k < corner_count(shape); ++k) {
      if (node_of(corners[k]) != row) continue;
      for (int edge = 0; edge < topology(shape).dimension; ++edge) reach(node_of(corners[edge_ends(shape, k)[edge]]));
    }
  }
}

}  // namespace

Graph node_graph(std::span<const ElementBlock> cells, Index rows, Index nodes, std::span<const Index> image_nodes,
                 std::span<const Buffer<Coupling>> couplings) {
  const ScopedTimer timer("node graph");
  const auto node_of = [=](Index point) { return point < nodes ? point : image_nodes[point - nodes]; };
  std::vector<Graph> cells_around;
  for (const ElementBlock& block : cells) {
    cells_around.push_back(group_by_row(rows, [&, count = block.size()](const auto& add) {
      with_cell_shape(block.shape, [&]<Shape shape> {
        for (Index cell = 0; cell < count; ++cell)
          for (const Index point : corners_of<shape>(block.points.data(), cell)) add(node_of(point), cell);
      });
    }));
  }

  const Index threads = thread_count();
  const auto first_row = [&](Index thread) { return static_cast<Index>(Offset{rows} * thread / threads); };
  std::vector<Buffer<Index>> pieces(threads);
  Graph graph;
  graph.offsets.resize(rows + 1);
  const auto fill_piece = [&](Index thread) {
    constexpr std::size_t likely_length = 16;
    Buffer<Index> piece;
    piece.reserve(likely_length * (first_row(thread + 1) - first_row(thread)));
    Buffer<Index> seen_in(nodes, -1);
    for (Index row = first_row(thread); row < first_row(thread + 1); ++row) {
      const std::size_t start = piece.size();
      std::size_t end = start;
      seen_in[row] = row;
      // Writing every node and moving on only for new ones spares a branch.
      const auto reach = [&](Index node) {
        piece[end] = node;
        end += std::exchange(seen_in[node], row) != row ? 1 : 0;
      };
      for (std::size_t b = 0; b < cells.size(); ++b) {
        piece.resize(end + std::size_t{most_corners} * cells_around[b].length(row));
        const auto coupled = couplings.empty() ? std::span<const Coupling>() : couplings[b];
        with_cell_shape(cells[b].shape, [&]<Shape shape> {
          reach_around<shape>(row, cells[b], cells_around[b], coupled, node_of, reach);
        });
      }
      piece.resize(end);
      graph.offsets[row + 1] = static_cast<Offset>(end - start);
    }
    pieces[thread] = std::move(piece);
  };
  parallel_for(threads, fill_piece, 1);
  cells_around.clear();

  std::partial_sum(graph.offsets.begin(), graph.offsets.end(), graph.offsets.begin());
  graph.columns.resize(graph.entries());
  const auto copy_piece = [&](Index thread) {
    std::ranges::copy(pieces[thread], graph.columns.begin() + graph.offsets[first_row(thread)]);
  };
  parallel_for(threads, copy_piece, 1);
  return graph;
}

}  // namespace thalweg
