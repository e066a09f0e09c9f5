#include "device/gather_hints.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <utility>

namespace thalweg {
namespace {

TEST(GatherHints, NameNearlyEveryColumnShortlyBeforeItsFirstUse) {
  constexpr Index height = 8, span = 8, width = 6, slice_count = 20'000, rows = slice_count * height;
  std::mt19937 random(1);
  Graph graph;
  for (Index row = 0; row < rows; ++row) {
    for (Index k = 0; k < width; ++k)
      graph.columns.push_back(row + k % 3 * 50'000 + static_cast<Index>(random() % 300));
    graph.offsets.push_back(std::ssize(graph.columns));
  }
  Buffer<Slice> slices;
  for (Index slice = 0; slice <= slice_count; ++slice) slices.push_back({slice * width, 0, -1});
  Buffer<Index> hints(slices.back().first, -1);
  write_gather_hints(graph, slices, height, span, hints.data());
  EXPECT_GE(std::ranges::min(hints), 0);

  std::map<Index, Index> last_fetched;
  Offset misses = 0;
  for (Index slice = 0; slice < slice_count; ++slice) {
    for (Offset entry = graph.offsets[Offset{slice} * height]; entry < graph.offsets[Offset{slice + 1} * height];
         ++entry) {
      const auto [known, is_new] = last_fetched.try_emplace(graph.columns[entry] / span, slice);
      misses += is_new || slice - std::exchange(known->second, slice) > 1000 ? 1 : 0;
    }
    for (Index k = 0; k < width; ++k) last_fetched[hints[slice * width + k] / span] = slice;
  }
  EXPECT_LT(misses, 3 * rows / span / 20) << "without hints, each of three streams would miss once a span";
}

}  // namespace
}  // namespace thalweg
