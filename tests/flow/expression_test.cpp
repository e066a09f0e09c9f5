#include "core/random.hpp"
#include "flow/box_flow.hpp"

namespace thalweg::test {
namespace {

TEST(Expression, FollowsTheUsualPrecedence) {
  const std::pair<const char*, double> examples[] = {{"x + y * z", 14},
                                                     {"-x^2", -4},
                                                     {"x^y^2", 512},
                                                     {"x^-1", 0.5},
                                                     {"t - x - y", 0},
                                                     {"z / x / x", 1},
                                                     {" 1e-1*(x + y)\t", 0.5},
                                                     {"x ** y", 8},
                                                     {"x < y ? t : z", 5},
                                                     {"x >= y ? 1 : y <= 3 ? 2 : 3", 2},
                                                     {"max(x, min(y, z)) + abs(-t)", 8},
                                                     {"atan2(x, x) / pi", 0.25},
                                                     {"x^(1 + 1)", 4},
                                                     {"x^(y > 9 ? 1 : 2)", 4},
                                                     {".5 * +x", 1}};
  for (const auto& [text, value] : examples) EXPECT_DOUBLE_EQ(formula(text)({2, 3, 4}, 5), value) << text;
}

TEST(Expression, KnowsWhatItDependsOn) {
  EXPECT_TRUE(formula("sin(pi / 2) - 1").is_zero());
  EXPECT_TRUE(formula("tan(t)").depends_on_time());
  EXPECT_FALSE(formula("tan(t)").depends_on_position());
  EXPECT_FALSE(formula("tanh(z)").depends_on_time());
}

TEST(Expression, RefusesMistakesWithTheirPlace) {
  const std::pair<std::string, const char*> mistakes[] = {{"2 x", "character 3 of the formula: expected an operator"},
                                                          {"sine(x)", "did you mean"},
                                                          {"(x", "expected ')'"},
                                                          {"max(x)", "expected ','"},
                                                          {"", "expected a number"},
                                                          {"1 / 0", "not finite"},
                                                          {"0 < x < 1", "(a < b) * (b < c)"},
                                                          {"1,5", "expected an operator"},
                                                          {std::string(100000, '('), "nested too deeply"},
                                                          {std::string(100000, '-'), "nested too deeply"}};
  for (const auto& mistake : mistakes) EXPECT_CONTAINS(failure_of([&] { formula(mistake.first); }), mistake.second);
}

TEST(Expression, RandomFormulasAgreeWithDirectArithmetic) {
  std::uint64_t key = 0;
  const std::function<std::pair<std::string, double>(int)> grow = [&](int depth) -> std::pair<std::string, double> {
    const std::uint64_t choice = scramble(key++) % (depth == 0 ? 2 : 6);
    if (choice < 2) return choice == 0 ? std::pair{"y", 0.7} : std::pair{"1.25", 1.25};
    const auto [a, left] = grow(depth - 1);
    const auto [b, right] = grow(depth - 1);
    if (choice == 2) return {fmt::format("({} + {})", a, b), left + right};
    if (choice == 3) return {fmt::format("({} - {})", a, b), left - right};
    if (choice == 4) return {fmt::format("({} * {})", a, b), left * right};
    return {fmt::format("(cos({}) - {}^2)", a, b), std::cos(left) - right * right};
  };
  for (int trial = 0; trial < 200; ++trial) {
    const auto [text, value] = grow(5);
    EXPECT_NEAR(formula(text)({0, 0.7, 0}, 0), value, 1e-9 * (1 + std::abs(value))) << text;
  }
}

}  // namespace
}  // namespace thalweg::test
