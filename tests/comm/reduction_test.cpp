#include "comm/options.hpp"
#include "support/world.hpp"

namespace thalweg {
namespace {

const std::vector<CommOptions> groupings = {{}, {.ranks_per_node = 1}, {.ranks_per_node = 2}, {.node_aware = false}};

TEST(Reduction, IsExactHoweverRanksAreGrouped) {
  for (const CommOptions& options : groupings) {
    const Communicator ranks = test::world().with(options);
    const int size = ranks.size();
    for (const int count : {0, 1, 3, 512, 513, 2}) {
      std::vector<double> values(count), exact(count);
      for (int k = 0; k < count; ++k) {
        values[k] = k + ranks.rank();
        exact[k] = k * size + size * (size - 1) / 2.0;
      }
      ranks.sum_each(std::span(values));
      EXPECT_EQ(values, exact);
      EXPECT_EQ(ranks.max(ranks.rank() + count), size - 1 + count);
      EXPECT_EQ(ranks.min(Offset{count} - ranks.rank()), count - size + 1);
    }
  }
}

TEST(Reduction, AppliesOnceForEachNode) {
  for (const CommOptions& options : groupings) {
    const Communicator ranks = test::world().with(options);
    const int size = ranks.size();
    const int group = !options.node_aware ? 1 : options.ranks_per_node > 0 ? options.ranks_per_node : size;
    for (const int count : {5, 9000}) {
      std::vector<double> values(count, 1);
      int calls = 0;
      ranks.sum_and_apply(values, [&](std::span<double> sums) {
        ++calls;
        for (double& sum : sums) sum *= sum;
      });
      EXPECT_EQ(values, std::vector<double>(count, size * size));
      EXPECT_EQ(calls == 1, ranks.leads_node());
      EXPECT_EQ(ranks.sum(calls), divide_up(size, group));
    }
  }
}

}  // namespace
}  // namespace thalweg
