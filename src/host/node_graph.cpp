#include "host/node_graph.hpp"

#include "core/timer.hpp"

namespace thalweg {

Graph node_graph(std::span<const ElementBlock> cells, Index rows, Index nodes, std::span<const Index> image_nodes) {
  const ScopedTimer timer("node graph");
  const auto node_of = [&](Index point) { return point < nodes ? point : image_nodes[point - nodes]; };
  std::vector<Graph> cells_around;
  for (const ElementBlock& block : cells) {
    cells_around.push_back(group_by_row(rows, [&, count = block.size()](const auto& add) {
      for (Index cell = 0; cell < count; ++cell)
        for (const Index point : block[cell]) add(node_of(point), cell);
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
      for (std::size_t b = 0; b < cells.size(); ++b) {
        piece.resize(end + std::size_t{most_corners} * cells_around[b].length(row));
        for (const Index cell : cells_around[b].neighbours(row)) {
          for (const Index point : cells[b][cell]) {
            // Writing every node and moving on only for new ones spares a branch.
            const Index node = piece[end] = node_of(point);
            end += std::exchange(seen_in[node], row) != row ? 1 : 0;
          }
        }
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
