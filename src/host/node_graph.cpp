#include "host/node_graph.hpp"

#include "core/row_builder.hpp"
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
  const auto node_of = [=](Index point) { return node_of_point(point, nodes, image_nodes); };
  std::vector<Graph> cells_around;
  for (const ElementBlock& block : cells) {
    cells_around.push_back(group_by_row(rows, [&, count = block.size()](const auto& add) {
      with_cell_shape(block.shape, [&]<Shape shape> {
        for (Index cell = 0; cell < count; ++cell)
          for (const Index point : corners_of<shape>(block.points.data(), cell)) add(node_of(point), cell);
      });
    }));
  }

  const auto build_piece = [&](Index first, Index last) {
    constexpr std::size_t likely_length = 16;
    Graph piece;
    piece.offsets.reserve(last - first + 1);
    Buffer<Index>& columns = piece.columns;
    columns.reserve(likely_length * (last - first));
    Buffer<Index> seen_in(nodes, -1);
    for (Index row = first; row < last; ++row) {
      std::size_t end = columns.size();
      seen_in[row] = row;
      // Writing every node and moving on only for new ones spares a branch.
      const auto reach = [&](Index node) {
        columns[end] = node;
        end += std::exchange(seen_in[node], row) != row ? 1 : 0;
      };
      for (std::size_t b = 0; b < cells.size(); ++b) {
        columns.resize(end + std::size_t{most_corners} * cells_around[b].length(row));
        const auto coupled = couplings.empty() ? std::span<const Coupling>() : couplings[b];
        with_cell_shape(cells[b].shape, [&]<Shape shape> {
          reach_around<shape>(row, cells[b], cells_around[b], coupled, node_of, reach);
        });
      }
      columns.resize(end);
      piece.offsets.push_back(std::ssize(columns));
    }
    return piece;
  };
  const RowPieces<Graph> pieces = build_in_pieces<Graph>(rows, build_piece);
  cells_around.clear();
  return join_pieces(rows, pieces);
}

}  // namespace thalweg
