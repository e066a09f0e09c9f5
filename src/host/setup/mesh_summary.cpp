#include "host/setup/mesh_summary.hpp"

#include <numeric>
#include <set>

#include "host/node_graph.hpp"
#include "host/setup/partition.hpp"
#include "host/shape_dispatch.hpp"

namespace thalweg {
namespace {

/// Keeps the cell of least value.
struct LeastCell : WorstCell {
  LeastCell() : WorstCell{Bounds::far, {}} {}

  void consider(double candidate, Shape shape, const CornerVectors& x) {
    if (candidate >= value) return;
    value = candidate;
    position = mean_position(shape, x);
  }
};

/// Edges are kept squared, and `evenness` is a cell's shortest edge over its longest.
struct CellSurvey {
  LeastCell edge, evenness, sine;
  GlobalIndex own = 0;
};

template <Shape shape>
[[gnu::flatten]] CellSurvey survey_cells(const LocalMesh& mesh, const ElementBlock& cells, Offset first, Offset last) {
  CellSurvey survey;
  for (Offset cell = first; cell < last; ++cell) {
    const auto corners = corners_of<shape>(cells.points.data(), cell);
    if (!mesh.owns_element(corners)) continue;
    ++survey.own;
    const CornerVectors x = corner_positions(mesh.points, corners);
    double shortest = Bounds::far;
    double longest = 0;
    for (const Side& side : topology(shape).faces()) {
      for (int k = 0, before = side.size - 1; k < side.size; before = k++) {
        const Vector along = x[side.corners[k]] - x[side.corners[before]];
        shortest = std::min(shortest, dot(along, along));
        longest = std::max(longest, dot(along, along));
      }
    }
    survey.edge.consider(shortest, shape, x);
    survey.evenness.consider(shortest / longest, shape, x);
    for (int corner = 0; corner < frame_count(shape); ++corner)
      survey.sine.consider(corner_frame(shape, x, corner).sine(), shape, x);
  }
  return survey;
}

void summarise_cells(const LocalMesh& mesh, MeshSummary& summary) {
  const Offset threads = thread_count();
  std::vector<CellSurvey> surveys;
  for (const ElementBlock& cells : mesh.cells) {
    std::vector<CellSurvey> shares(threads);
    with_cell_shape(cells.shape, [&]<Shape shape> {
      const auto survey_share = [&](Offset k) {
        shares[k] = survey_cells<shape>(mesh, cells, share_start(cells.size(), k, threads),
                                        share_start(cells.size(), k + 1, threads));
      };
      parallel_for(threads, survey_share, 1);
    });
    GlobalIndex own = 0;
    for (const CellSurvey& share : shares) own += surveys.emplace_back(share).own;
    summary.cells.push_back(mesh.ranks().sum(own));
  }
  const auto least = [&](LeastCell CellSurvey::* measure) {
    const auto own = std::ranges::min(surveys, {}, [&](const CellSurvey& survey) { return (survey.*measure).value; });
    return std::ranges::min(mesh.ranks().all_gather<WorstCell>(own.*measure), {}, &WorstCell::value);
  };
  summary.shortest_edge = least(&CellSurvey::edge);
  summary.shortest_edge.value = std::sqrt(summary.shortest_edge.value);
  summary.edge_ratio = least(&CellSurvey::evenness);
  summary.edge_ratio.value = 1 / std::sqrt(summary.edge_ratio.value);
  summary.corner_sine = least(&CellSurvey::sine);
}

/// `part_of` covers ghosts too. The rows of one part must all be on one rank.
PartitionSummary summarise_parts(const LocalMesh& mesh, const Graph& pairs, const Buffer<Index>& part_of, int parts) {
  std::vector<GlobalIndex> sizes(parts);
  std::vector<std::set<Index>> neighbours(parts);
  PartitionSummary summary{parts};
  for (Index row = 0; row < pairs.rows(); ++row) {
    ++sizes[part_of[row]];
    for (const Index column : pairs.neighbours(row)) {
      if (part_of[column] == part_of[row]) continue;
      ++summary.cut;
      neighbours[part_of[row]].insert(part_of[column]);
    }
  }
  for (const auto& around : neighbours) {
    summary.most_neighbours = std::max(summary.most_neighbours, static_cast<int>(around.size()));
    summary.mean_neighbours += static_cast<double>(around.size());
  }
  const Communicator& ranks = mesh.ranks();
  summary.imbalance =
      static_cast<double>(ranks.max(std::ranges::max(sizes)) * parts) / static_cast<double>(mesh.global_nodes());
  summary.cut = ranks.sum(summary.cut) / 2;
  summary.most_neighbours = ranks.max(summary.most_neighbours);
  summary.mean_neighbours = ranks.sum(summary.mean_neighbours) / parts;
  return summary;
}

}  // namespace

MeshSummary summarise_mesh(const LocalMesh& mesh, const DualMesh& dual) {
  const Communicator& ranks = mesh.ranks();
  const auto total = [&](const Buffer<double>& values) {
    return ranks.sum(std::accumulate(values.begin(), values.end(), 0.0));
  };
  MeshSummary summary;
  summary.pairs = ranks.sum(dual.pairs.entries()) / 2;
  summary.volume = total(dual.volumes);
  summary.bounds = bounds_of(mesh.points).over(ranks);
  for (std::size_t b = 0; b < mesh.boundaries.size(); ++b) {
    Bounds bounds;
    for (const ElementBlock& faces : mesh.boundaries[b].faces)
      for (const Index point : faces.points) bounds.include(mesh.points[point]);
    summary.boundaries.push_back({total(dual.boundaries[b].areas), bounds.over(ranks)});
  }
  summarise_cells(mesh, summary);
  return summary;
}

PartitionSummary summarise_partition(const LocalMesh& mesh, const DualMesh& dual) {
  Buffer<Index> part_of(mesh.nodes(), mesh.ranks().rank());
  mesh.halo.fill_ghosts(part_of);
  return summarise_parts(mesh, dual.pairs, part_of, mesh.ranks().size());
}

PartitionSummary preview_partition(const LocalMesh& mesh, const DualMesh& dual, int parts, const MeshOptions& options) {
  const Graph graph = node_graph(mesh.cells, mesh.owned(), mesh.nodes(), mesh.image_nodes);
  return summarise_parts(mesh, dual.pairs, partition_graph(graph, parts, partition_goal(options)), parts);
}

}  // namespace thalweg
