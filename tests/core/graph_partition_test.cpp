#include "core/graph_partition.hpp"

#include <algorithm>

#include "support/world.hpp"

namespace thalweg::test {
namespace {

/// Separate chains of `length` vertices, with self loops.
Graph chains(Index vertices, Index length) {
  Graph graph;
  for (Index row = 0; row < vertices; ++row) {
    for (Index column = std::max(row - 1, 0); column < std::min(row + 2, vertices); ++column)
      if (column / length == row / length) graph.columns.push_back(column);
    graph.offsets.push_back(std::ssize(graph.columns));
  }
  return graph;
}

TEST(GraphPartition, FillsEveryPartThatItCan) {
  for (const Index vertices : {0, 1, 5, 64, 300}) {
    for (const Index length : {1, 7, 300}) {
      for (const Index parts : {1, 2, 7, 100}) {
        const Buffer<Index> part = partition_graph(chains(vertices, length), parts);
        std::vector<Index> sizes(parts);
        for (const Index p : part) ++sizes.at(p);
        EXPECT_EQ(std::ranges::count(sizes, 0), std::max(parts - vertices, 0));
        EXPECT_LE(std::ranges::max(sizes), 1.3 * vertices / parts + 2);
        EXPECT_EQ(part, partition_graph(chains(vertices, length), parts));
      }
    }
  }
}

}  // namespace
}  // namespace thalweg::test
