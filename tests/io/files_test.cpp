#include <unistd.h>

#include <array>
#include <cmath>

#include "core/random.hpp"
#include "io/csv.hpp"
#include "io/escape.hpp"
#include "io/schedule.hpp"
#include "io/svg_plot.hpp"
#include "support/world.hpp"

namespace thalweg::test {
namespace {

class Csv : public ::testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path); }
  std::filesystem::path path = ::testing::TempDir() + fmt::format("thalweg_{}.csv", getpid());
};

TEST_F(Csv, ReadsBackNamesAndBits) {
  const std::vector<std::string> names = {"a,b", "\"\"q\"", "two\nlines"};
  const auto number = [](int key) { return std::ldexp(signed_noise(key), 10 * key - 1000); };
  CsvWriter writer(path, names, 0);
  for (int row = 0; row < 200; ++row) writer.add_row(std::array{number(row), 0.0, 1.0});
  writer.flush();
  const CsvTable table = read_csv(path);
  EXPECT_EQ(table.names, names);
  for (int row = 0; row < 200; ++row) EXPECT_EQ(table.columns[0].at(row), number(row));
}

TEST_F(Csv, GoesOnAfterTheLastWholeRowThatIsKept) {
  for (const auto& [kept, content] : {std::pair{0, "t\n"}, {4, "t\n1\n"}, {5, "t\n1\n"}, {99, "t\n1\n2\n"}}) {
    replace_file(path, "t\n1\n2\n3.");
    EXPECT_EQ(CsvWriter(path, {"t"}, kept).sync(), std::string(content).size());
    EXPECT_EQ(read_whole_file(path), content);
  }
}

TEST_F(Csv, NamesTheLineOfAShortRow) {
  replace_file(path, "\uFEFFa,b\r\n1,2\r\n\r\n3\r\n");
  EXPECT_CONTAINS(failure_of([&] { read_csv(path); }), ".csv:4: expected 2 numbers");
}

TEST(Escape, KeepsNamesAsText) {
  EXPECT_EQ(escape_markup("<ü>\x01\xFC"), "&#60;ü&#62;\uFFFD\uFFFD");
  EXPECT_EQ(escape_csv("=1+1"), "'=1+1");
  EXPECT_EQ(escape_path_part("../a%"), "..%2Fa%25");
}

TEST(Recurrence, MeetsEachDecimalMultipleOnce) {
  for (const int thousandths : {1, 7, 100, 300, 1100}) {
    const Recurrence recurrence{.every_time = thousandths / 1000.0};
    double time = 0;
    for (int k = 1; k <= 3000; ++k) {
      time = recurrence.next_time_after(time);
      ASSERT_EQ(time, k * thousandths / 1000.0);
    }
  }
}

TEST(SvgPlot, KeepsAPeakAmongManySamples) {
  std::vector<double> times(100000);
  std::vector<double> values(times.size());
  for (std::size_t k = 0; k < times.size(); ++k) times[k] = static_cast<double>(k);
  values[54321] = 1;
  const std::string svg = draw_svg({"spike", times, values});
  EXPECT_LT(svg.size(), 30000);
  EXPECT_CONTAINS(svg, "298,37.7");
}

}  // namespace
}  // namespace thalweg::test
