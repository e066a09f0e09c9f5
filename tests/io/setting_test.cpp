#include "io/setting.hpp"

#include "support/world.hpp"

namespace thalweg::test {
namespace {

std::string repeated(const std::string& part, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += part;
  return text;
}

TEST(Setting, NamesFileLineAndKeyOfABadValue) {
  const auto root = Setting::parse("\xEF\xBB\xBF[fluid]\r\n\r\nviscosity = -1  \r\n", "a.toml");
  EXPECT_EQ(failure_of([&] { return root.table("fluid").at("viscosity").positive(); }),
            "a.toml:3: fluid.viscosity: must be positive, not -1");
}

TEST(Setting, SuggestsTheNearestKey) {
  const auto root = Setting::parse("[fluid]\nviscosty = 1\n[[probes]]\nnmae = 'a'");
  EXPECT_CONTAINS(failure_of([&] { return root.table("fluid").at("viscosity"); }),
                  ":2: fluid.viscosty: unknown key; did you mean 'viscosity'?");
  const Setting probe = root.tables("probes").at(0);
  EXPECT_FALSE(probe.find("name"));
  EXPECT_CONTAINS(failure_of([&] { probe.refuse_unknown_keys(); }),
                  ":4: probes.0.nmae: unknown key; did you mean 'name'");
}

TEST(Setting, OverridesActAsIfWrittenInTheFile) {
  const auto root = Setting::parse("time.end = 1\n[[probes]]\nat = [0, 1]", "/cases/a.toml",
                                   {"time.end=2.5", "mesh.file=b c.msh", "probes.0.at.1=7", "time.steps=1e3"});
  EXPECT_EQ(root.table("time").at("end").number(), 2.5);
  EXPECT_EQ(root.table("time").at("steps").integer(), 1000);
  EXPECT_EQ(root.table("mesh").at("file").path(), "/cases/b c.msh");
  EXPECT_EQ(root.tables("probes").at(0).at("at").numbers(), (std::vector<double>{0, 7}));
  EXPECT_EQ(root.table("time").at("end").place(), "--set time.end=2.5: time.end");
  root.refuse_unknown_keys();
  EXPECT_EQ(Setting::parse(root.document_text()).table("mesh").at("file").text(), "/cases/b c.msh");
}

TEST(Setting, RefusesMalformedOverrides) {
  for (const std::string assignment : {"a", "a.b=1", "list.2=0", "list.x=0", "=1", "b=[1,", "#=1"}) {
    EXPECT_CONTAINS(failure_of([&] { Setting::parse("a = 1\nlist = [1, 2]", "a.toml", {assignment}); }), assignment);
  }
}

TEST(Setting, RefusesValuesOfTheWrongKind) {
  const auto root = Setting::parse("a = 1.5\nb = true\nc = nan\nd = 'wael'");
  EXPECT_CONTAINS(failure_of([&] { return root.at("a").integer(); }), "whole number");
  EXPECT_CONTAINS(failure_of([&] { return root.at("b").integer(); }), "whole number");
  EXPECT_CONTAINS(failure_of([&] { return root.at("c").number(); }), "finite");
  EXPECT_CONTAINS(failure_of([&] { return root.at("d").choice<int>({{"none", 0}, {"wale", 1}}); }), "mean 'wale'");
}

TEST(Setting, LimitsSizeAndNesting) {
  EXPECT_CONTAINS(failure_of([] { Setting::parse(repeated("a.", 100000) + "a = 1"); }), "nested");
  EXPECT_CONTAINS(failure_of([] { Setting::parse(repeated("',' . ", 100000) + "a = 1"); }), "nested");
  EXPECT_CONTAINS(failure_of([] { Setting::parse("a = " + repeated("[", 100000)); }), "nested");
  EXPECT_CONTAINS(failure_of([] { Setting::parse(repeated("\n", 2000000)); }), "larger");
  const std::string dots = repeated(".[", 40);
  EXPECT_EQ(Setting::parse("e = ''\n# " + dots + "\na = \"\"\"\"" + dots + "\"\"\"").at("a").text(), '"' + dots);
}

}  // namespace
}  // namespace thalweg::test
