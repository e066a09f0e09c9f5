// Graphs between nodes and the items that touch them.
#pragma once

#include <numeric>

#include "core/csr.hpp"
#include "core/threads.hpp"
#include "host/local_mesh.hpp"

namespace thalweg {

/// Row r lists the items of each call add(r, item) that for_each(add) makes, in order. Rows past `rows` are ignored.
/// Every thread runs for_each and keeps its own rows, so the result does not depend on the thread count.
template <class ForEach>
Graph group_by_row(Index rows, const ForEach& for_each) {
  Graph groups;
  groups.offsets.assign(rows + std::size_t{2}, 0);
  const auto each_own = [&](const auto& take) {
    parallel_ranges(rows, [&](Index first, Index last) {
      for_each([&](Index row, Index item) {
        if (static_cast<std::uint32_t>(row - first) < static_cast<std::uint32_t>(last - first)) take(row, item);
      });
    });
  };
  each_own([&](Index row, Index /*item*/) { ++groups.offsets[row + 2]; });
  std::partial_sum(groups.offsets.begin(), groups.offsets.end(), groups.offsets.begin());
  groups.columns.resize(groups.offsets.back());
  each_own([&](Index row, Index item) { groups.columns[groups.offsets[row + 1]++] = item; });
  groups.offsets.pop_back();
  return groups;
}

/// For each of the first `rows` of `nodes` nodes, the others with which it shares a cell, in no particular order.
/// Corner `nodes + k` stands for image_nodes[k].
Graph node_graph(std::span<const ElementBlock> cells, Index rows, Index nodes, std::span<const Index> image_nodes = {});

}  // namespace thalweg
