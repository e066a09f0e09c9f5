#include "core/text_scanner.hpp"

#include "support/world.hpp"

namespace thalweg::test {
namespace {

TEST(TextScanner, ReadsNumbersAsPeopleWriteThemAndNamesTheLineOfAFault) {
  const TextFile file("a.txt", "\xef\xbb\xbf+12 -1.5D+02 +.5e1 \r\n\r\n  a name \r\n1,5");
  TextScanner text(file);
  EXPECT_EQ(text.integer(), 12);
  EXPECT_EQ(text.real(), -150);
  EXPECT_EQ(text.real(), 5);
  EXPECT_TRUE(text.at_line_end());
  EXPECT_EQ(text.peek(), 'a');
  EXPECT_EQ(text.line(), "a name");
  EXPECT_EQ(failure_of([&] { text.real(); }), "a.txt:4: expected a number, found \"1,5\"");
  EXPECT_CONTAINS(failure_of([&] { (void)text.plausible(3, 2); }), "more than the rest of the file could hold");
}

TEST(TextScanner, SplitsBetweenLines) {
  const TextFile file("a.txt", "100 2\n3000 4\n5");
  for (int parts = 1; parts < 8; ++parts) {
    std::vector<std::int64_t> numbers;
    for (TextScanner part : TextScanner(file).split(parts))
      while (!part.at_end()) numbers.push_back(part.integer());
    EXPECT_EQ(numbers, (std::vector<std::int64_t>{100, 2, 3000, 4, 5}));
  }
}

}  // namespace
}  // namespace thalweg::test
