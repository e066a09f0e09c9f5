// The two halves of a counting sort, on all threads: grouping items by a key, and fetching them in that order.
#pragma once

#include <numeric>

#include "core/csr.hpp"
#include "core/threads.hpp"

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

/// Row k of the result is row order[k] of a table with `width` values a row.
template <class T>
Buffer<T> gather_rows(const Buffer<T>& table, int width, std::span<const Index> order) {
  constexpr std::size_t ahead = 32;
  Buffer<T> gathered(order.size() * width);
  parallel_for(order.size(), [&](std::size_t row) {
    __builtin_prefetch(&table[Offset{order[std::min(row + ahead, order.size() - 1)]} * width]);
    for (int k = 0; k < width; ++k) gathered[row * width + k] = table[Offset{order[row]} * width + k];
  });
  return gathered;
}

}  // namespace thalweg
