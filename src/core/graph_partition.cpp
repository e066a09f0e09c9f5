#include "core/graph_partition.hpp"

#include <metis.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace thalweg {
namespace {

Buffer<Index> partition_by_metis(const Graph& graph, idx_t parts, PartitionGoal goal) {
  idx_t vertices = graph.rows();
  Buffer<idx_t> offsets = {0};
  Buffer<idx_t> columns;
  offsets.reserve(graph.offsets.size());
  columns.reserve(graph.entries() + 1);
  for (Index row = 0; row < vertices; ++row) {
    for (const Index column : graph.neighbours(row))
      if (column != row && column < vertices) columns.push_back(column);
    offsets.push_back(narrow<idx_t>(columns.size()));
  }
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = 1;
  options[METIS_OPTION_MINCONN] = goal == PartitionGoal::even_neighbours ? 1 : 0;
  idx_t constraints = 1;
  idx_t cut = 0;
  Buffer<idx_t> part(vertices);
  // K-way refinement tears small parts to pieces in balancing them.
  auto* const method = vertices / parts < 32 ? METIS_PartGraphRecursive : METIS_PartGraphKway;
  if (method(&vertices, &constraints, offsets.data(), columns.data(), nullptr, nullptr, nullptr, &parts, nullptr,
             nullptr, options.data(), &cut, part.data()) != METIS_OK)
    fail(ExitCode::other, "METIS could not cut a graph of {} vertices into {} parts", vertices, parts);
  return {part.begin(), part.end()};
}

/// Equal runs of a breadth-first walk.
Buffer<Index> partition_by_walk(const Graph& graph, Index parts) {
  Buffer<Index> part(graph.rows(), -1);
  Buffer<Index> walk;
  const auto visit = [&](Index vertex) {
    if (vertex >= graph.rows() || part[vertex] >= 0) return;
    part[vertex] = static_cast<Index>(std::ssize(walk) * std::min(parts, graph.rows()) / graph.rows());
    walk.push_back(vertex);
  };
  std::size_t next = 0;
  for (Index seed = 0; seed < graph.rows(); ++seed)
    for (visit(seed); next < walk.size(); ++next)
      for (const Index neighbour : graph.neighbours(walk[next])) visit(neighbour);
  return part;
}

}  // namespace

Buffer<Index> partition_graph(const Graph& graph, Index parts, PartitionGoal goal) {
  // With only a few vertices a part, METIS leaves parts empty and prints complaints.
  constexpr Index fewest_vertices_a_part = 8;
  if (parts <= 1) return Buffer<Index>(graph.rows(), 0);
  if (graph.rows() / parts < fewest_vertices_a_part) return partition_by_walk(graph, parts);
  Buffer<Index> part = partition_by_metis(graph, parts, goal);
  std::vector<Index> sizes(parts);
  for (const Index p : part) ++sizes[p];
  if (10 * std::ranges::count(sizes, 0) > parts) return partition_by_walk(graph, parts);
  // A few empty parts are better given a vertex each than all given up for the walk's thin shells.
  Index vertex = 0;
  for (Index empty = 0; empty < parts; ++empty) {
    if (sizes[empty] > 0) continue;
    while (sizes[part[vertex]] < 2) ++vertex;
    --sizes[std::exchange(part[vertex++], empty)];
  }
  return part;
}

}  // namespace thalweg
