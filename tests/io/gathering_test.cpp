#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/random.hpp"
#include "io/checked_file.hpp"
#include "io/global_order.hpp"
#include "io/slice.hpp"
#include "support/scratch_folder.hpp"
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

TEST(GlobalOrder, PutsRunsOfAnyLengthEndToEnd) {
  const auto length_of = [](GlobalIndex id) { return static_cast<Index>(scramble(id) % 4); };
  std::vector<GlobalIndex> ids;
  std::vector<Index> lengths;
  Buffer<double> own, whole;
  for (GlobalIndex id = 0; id < 5000; ++id) {
    for (Index k = 0; k < length_of(id); ++k) whole.push_back(static_cast<double>(10 * id + k));
    if (static_cast<int>(scramble(~id) % world().size()) == world().rank()) ids.insert(ids.begin(), id);
  }
  for (const GlobalIndex id : ids) {
    lengths.push_back(length_of(id));
    for (Index k = 0; k < length_of(id); ++k) own.push_back(static_cast<double>(10 * id + k));
  }
  const GlobalOrder order(world(), ids);
  const GlobalOrder::Runs runs = order.runs(lengths);
  const auto slice = order.to_slice(own, runs);
  EXPECT_EQ(world().concatenate<double>(slice), whole);
  EXPECT_EQ(runs.slices.total(), whole.size());
  EXPECT_EQ(slice.at(0), whole.at(runs.slices.first()));
  EXPECT_EQ(order.from_slice(slice, runs), own);
}

TEST(CheckedFile, SeesAChangeInAnyPieceOfALongDataset) {
  const ScratchFolder folder;
  const std::vector<double> own(std::size_t{3} * 400'001, world().rank());
  CheckedFileWriter writer(world(), folder / "a.h5", {});
  writer.write<double>("table", own, 3);
  writer.publish(1, Json().set("step", 7));
  EXPECT_EQ(verify_checked_file(world(), folder / "a.h5")["step"].number(), 7);
  world().barrier();
  world().on_root([&] {
    std::fstream file(folder / "a.h5", std::ios::in | std::ios::out | std::ios::binary);
    file.seekp(-100'000, std::ios::end).put('x');
  });
  EXPECT_CONTAINS(failure_of([&] { verify_checked_file(world(), folder / "a.h5"); }), "checksum of table is wrong");
}

TEST(PixelSlice, IsExactForALinearFieldInEveryShape) {
  for (const std::vector<GlobalIndex>& cells : {std::vector<GlobalIndex>{7, 6}, {7, 6, 4}, {7, 6, 5}}) {
    const BoxOptions box{.cells = cells, .max = {3, 2, 1}, .element = BoxElement::mixed};
    const LocalMesh mesh = load_mesh(world(), {.box = box});
    std::vector<double> values;
    for (Index node = 0; node < mesh.nodes(); ++node) values.push_back(dot(mesh.points[node], Vector{1, 10, 100}));
    const PixelSlice slice(mesh, std::nullopt);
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
