#include <cmath>

#include "deflation/model_problem.hpp"

namespace thalweg::test {
namespace {

/// A mix of five fixed vectors that turns with time.
Values turning_right_hand_side(const Model& model, int step) {
  Values b(model.size(), 0);
  for (int mode = 0; mode < 5; ++mode) {
    const Values shape = model.some_right_hand_side(mode);
    for (Index row = 0; row < model.size(); ++row) b[row] += std::cos(0.3 * (mode + 1) * step + mode) * shape[row];
  }
  return b;
}

TEST(EveryKernel, RecyclingLearnsTheSpanOfEarlierSolutions) {
  const Model cavity = Model::grid({9, 9, 9}).append(Model(1).ground(1));
  for (const int kept : {6, 11}) {
    PressureSolver solver(executor(), cavity.shared(), {.recycled_solutions = kept});
    for (int step = 0; step < 7; ++step) {
      const Values b = turning_right_hand_side(cavity, step);
      const Solved solved = solve_whole(solver, b, {step < 5 ? 1e-10 : 1e-6});
      EXPECT_LE(cavity.residual(b, solved.x), 1e-6);
      EXPECT_EQ(solved.iterations == 0, step >= 5) << step;
      EXPECT_NEAR(mean(std::span(solved.x).first(729)), 0, 1e-13);
    }
  }
}

TEST(EveryKernel, RunsInDoublePrecisionAndWithAnIterativeGraph) {
  const Model cube = Model::grounded_cube(9);
  const Values b = noise(cube.size());
  PressureSolver solver(executor(), cube.shared());
  solver.restore({.numbers = {2}});
  EXPECT_LE(cube.residual(b, solve_whole(solver, b, {1e-12}).x), 1e-12);
  EXPECT_TRUE(solver.iterates_in_double());
  expect_solved(cube, b, {.method = PressureMethod::two_level, .graph = {.elements_per_vertex = 30, .gather = 2}});
}

/// Smooth in time, and of full rank.
Values drifting_right_hand_side(Index size, int step) {
  Values b = noise(size);
  for (double& value : b) value = std::sin(3 * value * (1 + 0.01 * step));
  return b;
}

TEST(Sequence, RecyclingKeepsPayingOnceTheBasisRollsOver) {
  const Model cube = Model::grounded_cube(12);
  PressureSolver solver(executor(), cube.shared(), {.recycled_solutions = 6});
  const int first = solve_whole(solver, drifting_right_hand_side(cube.size(), 0), {1e-6}).iterations;
  int later = 0;
  for (int step = 1; step < 40; ++step) {
    const Solved solved = solve_whole(solver, drifting_right_hand_side(cube.size(), step), {1e-6});
    EXPECT_TRUE(solved.converged);
    later += step >= 20 ? solved.iterations : 0;
  }
  EXPECT_LT(later / 20.0, 0.35 * first);
  EXPECT_EQ(solve_whole(solver, Values(cube.size(), 0)).x, Values(cube.size(), 0));
}

TEST(Sequence, ARestoredSolverGivesTheSameBits) {
  const Model cube = Model::grounded_cube(12);
  const PressureOptions options{.recycled_solutions = 4};
  PressureSolver unbroken(executor(), cube.shared(), options);
  for (int step = 0; step < 6; ++step) solve_whole(unbroken, drifting_right_hand_side(cube.size(), step));
  PressureSolver restored(executor(), cube.shared(), options);
  restored.restore(unbroken.recycled());
  for (int step = 6; step < 10; ++step) {
    const Values b = drifting_right_hand_side(cube.size(), step);
    EXPECT_EQ(solve_whole(restored, b).x, solve_whole(unbroken, b).x);
  }
}

TEST(Sequence, ARefreshSolvesTheNewMatrixAboutAsFastAsAFreshSetUp) {
  PressureSolver solver(executor(), Model::grounded_cube(14).shared());
  for (const double variation : {0.3, 0.0, 1000.0}) {
    const auto weight = [&](int, Model::Point at) { return 1 + variation * (at[0] > 6 ? 1 : 0); };
    const Model changed = Model::grid({14, 14, 14}, weight).ground(196).scale(1.4e5);
    solver.refresh(changed.shared());
    const Values b = noise(changed.size());
    const Solved solved = solve_whole(solver, b);
    EXPECT_LE(changed.residual(b, solved.x), 1e-8);
    EXPECT_LE(solved.iterations, expect_solved(changed, b).iterations + 2) << variation;
  }
  EXPECT_CONTAINS(failure_of([&] { solver.refresh(Model::grounded_cube(5).shared()); }), "number of rows");
}

}  // namespace
}  // namespace thalweg::test
