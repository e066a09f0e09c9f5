#include <cmath>

#include "deflation/model_problem.hpp"

namespace thalweg::test {
namespace {

TEST(NullSpace, ClosedCavityHasZeroMeanOnAnyRankCount) {
  const Model cavity = Model::grid({16, 16, 16});
  const Values b = cavity.some_right_hand_side();
  const Solved shared = expect_solved(cavity, b);
  const Solved alone = expect_solved(cavity, b, {}, Communicator());
  EXPECT_NEAR(shared.iterations, alone.iterations, 2);
  EXPECT_NEAR(mean(shared.x), 0, 1e-15);
  for (Index row = 0; row < cavity.size(); ++row) ASSERT_NEAR(shared.x[row], alone.x[row], 1e-6);
}

TEST(NullSpace, EachPartHasItsOwn) {
  Model model = Model::grid({10, 10, 10});
  model.append(Model::grounded_cube(10)).append(Model::grid({700, 1, 1})).append(Model(2).join(0, 1));
  model.append(Model(5).ground(3, 7));
  const Values exact = noise(model.size());
  for (const auto method : {PressureMethod::multilevel, PressureMethod::two_level, PressureMethod::jacobi}) {
    const Values x = expect_solved(model, model.times(exact), {.method = method}).x;
    struct Part {
      Index first, size;
      bool floats;
    };
    for (const auto [first, size, floats] : {Part{0, 1000, true},
                                             {1000, 1000, false},
                                             {2000, 700, true},
                                             {2700, 2, true},
                                             {2702, 3, false},
                                             {2705, 1, true},
                                             {2706, 1, true}}) {
      const double level = floats ? mean(std::span(exact).subspan(first, size)) : 0;
      for (Index row = first; row < first + size; ++row) ASSERT_NEAR(x[row], exact[row] - level, 1e-3) << row;
    }
  }
}

TEST(NullSpace, RoundOffIsProjectedOutButARealMeanIsReported) {
  const Model cavity = Model::grid({12, 12, 12});
  Values b = cavity.some_right_hand_side();
  for (double& value : b) value += 1e-12;
  expect_solved(cavity, b);

  for (double& value : b) value += 1e-3;
  PressureSolver solver(executor(), cavity.shared());
  const Solved solved = solve_whole(solver, b);
  EXPECT_FALSE(solved.converged);
  EXPECT_NEAR(solved.incompatibility, cavity.residual(b, solved.x), 1e-10);
  EXPECT_CONTAINS(explain_failure(solved, {}), "no solution");
}

TEST(NullSpace, RowsThatSumToZeroToFewDigitsAreSolvedToThoseDigits) {
  const Values jitter = noise(900, 5);
  for (const double error : {1e-6, 1e-7, 1e-8}) {
    Model plate = Model::grid({30, 30, 1});
    const Values b = plate.some_right_hand_side();
    for (Index row = 0; row < plate.size(); ++row) plate.rows[row][row] *= 1 + error * jitter[row];
    PressureSolver solver(executor(), plate.shared());
    EXPECT_TRUE(solve_whole(solver, b, {error}).converged);
    const Solved tighter = solve_whole(solver, b, {1e-13});
    EXPECT_FALSE(tighter.converged);
    EXPECT_NEAR(tighter.incompatibility, plate.residual(b, tighter.x), 1e-13);
  }
}

TEST(NullSpace, StallingAtRoundOffIsNotCalledIndefinite) {
  for (const double across : {1.0, 1e-8}) {
    const Model model = Model::grid({30, 30, 1}, [&](int axis, Model::Point) { return axis == 0 ? 1 : across; });
    Values b = noise(model.size());
    const double offset = mean(b);
    for (double& value : b) value -= offset;
    PressureSolver solver(executor(), model.shared());
    const Solved solved = solve_whole(solver, b, {1e-17});
    EXPECT_FALSE(solved.converged);
    EXPECT_LT(solved.residual, 1e-14 / across);
  }
}

TEST(NullSpace, AWeakTieIsNotMistakenForNone) {
  const Model model = Model::grid({12, 12, 12}).ground(144, 1e-5);
  PressureSolver solver(executor(), model.shared());
  const Solved solved = solve_whole(solver, Values(model.size(), 1), {1e-7});
  EXPECT_TRUE(solved.converged);
  EXPECT_NEAR(mean(std::span(solved.x).first(144)), 12e5, 1);
}

}  // namespace
}  // namespace thalweg::test
