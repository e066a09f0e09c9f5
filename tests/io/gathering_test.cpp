#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "io/global_order.hpp"
#include "io/slice.hpp"
#include "support/world.hpp"

namespace thalweg::test {
namespace {

TEST(GlobalOrder, SortsSparseAndRepeatedIds) {
  std::vector<GlobalIndex> ids;
  // Rank 1 names none.
  for (int k = 0; k < (world().rank() == 1 ? 0 : 200); ++k)
    ids.push_back(static_cast<GlobalIndex>(scramble(k + 150 * world().rank()) % 500));
  auto sorted = world().concatenate<GlobalIndex>(ids);
  std::sort(sorted.begin(), sorted.end());
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());

  const GlobalOrder order(world(), ids);
  const auto slice = order.to_slice<GlobalIndex>(ids);
  EXPECT_EQ(world().concatenate<GlobalIndex>(slice), sorted);
  EXPECT_TRUE(std::ranges::equal(order.from_slice<GlobalIndex>(slice), ids));
  const auto rows = order.rows();
  for (std::size_t k = 0; k < ids.size(); ++k) EXPECT_EQ(sorted.at(rows[k]), ids[k]);
}

TEST(Slice, IsExactForALinearFieldInEveryShape) {
  for (const std::vector<GlobalIndex>& cells : {std::vector<GlobalIndex>{7, 6}, {7, 6, 4}, {7, 6, 5}}) {
    const BoxOptions box{.cells = cells, .max = {3, 2, 1}, .element = BoxElement::mixed};
    const LocalMesh mesh = load_mesh(world(), {.box = box});
    std::vector<double> values;
    for (Index node = 0; node < mesh.nodes(); ++node) values.push_back(dot(mesh.points[node], Vector{1, 10, 100}));
    const Slice slice(mesh, std::nullopt);
    const auto pixels = slice.sample(values);
    double worst = 0;
    for (int row = 0; row < slice.height(); ++row) {
      for (int column = 0; column < slice.width(); ++column) {
        const double exact =
            3 * (column + 0.5) / slice.width() + 20 * (1 - (row + 0.5) / slice.height()) + (cells.size() == 3 ? 50 : 0);
        worst = std::max(worst, std::abs(pixels[row * slice.width() + column] - exact));
      }
    }
    EXPECT_LT(worst, 1e-9);
  }
}

}  // namespace
}  // namespace thalweg::test
