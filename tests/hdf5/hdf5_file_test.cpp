#include "hdf5/hdf5_file.hpp"

#include "support/scratch_folder.hpp"

namespace thalweg::test {
namespace {

TEST(Hdf5File, JoinsRowsInRankOrderAndKeepsAttributes) {
  const ScratchFolder folder;
  // Rank r has r rows, so the first has none.
  const std::vector<double> own(std::size_t{2} * world().rank(), world().rank());
  auto written = Hdf5File::create(world(), folder / "a.h5", {{"cb_buffer_size", "1048576"}});
  written.write<double>("group/table", own, 2);
  written.set_attribute("big", std::uint64_t{1} << 63U);
  written.set_text_attribute("name", "entrée");
  written.close();

  const auto file = Hdf5File::open(world(), folder / "a.h5");
  EXPECT_EQ(file.read_all<double>("group/table", 2), world().concatenate<double>(own));
  EXPECT_EQ(file.attribute<std::uint64_t>("big"), std::uint64_t{1} << 63U);
  EXPECT_EQ(file.text_attribute("name"), "entrée");
  EXPECT_TRUE(file.has("group/table"));
  EXPECT_FALSE(file.has("other/table"));
  EXPECT_CONTAINS(failure_of([&] { (void)file.read<double>("group/table", 100, 1, 2); }), "group/table");
  EXPECT_CONTAINS(failure_of([&] { (void)file.attribute<double>("absent"); }), "absent");
}

TEST(Hdf5File, NamesAFileThatItCannotOpenOrMake) {
  const ScratchFolder folder;
  EXPECT_CONTAINS(failure_of([&] { Hdf5File::open(world(), folder / "absent.h5"); }), "absent.h5: cannot read");
  EXPECT_CONTAINS(failure_of([&] { Hdf5File::create(world(), folder / "no/a.h5"); }, ExitCode::other), "cannot write");
}

}  // namespace
}  // namespace thalweg::test
