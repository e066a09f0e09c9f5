#include <cmath>

#include "deflation/matrix_input.hpp"
#include "deflation/model_problem.hpp"

namespace thalweg::test {
namespace {

std::string refusal_of(const Model& model) {
  return failure_of([&] {
    PressureSolver solver(executor(), model.shared());
    solve_whole(solver, noise(model.size()));
  });
}

TEST(MatrixCheck, TakesAsymmetryAtRoundOff) {
  Model cube = Model::grounded_cube(12);
  const Values jitter = noise(cube.size());
  for (Index row = 0; row < cube.size(); ++row)
    for (auto& entry : cube.rows[row]) entry.second *= 1 + 1e-14 * jitter[row];
  expect_solved(cube, noise(cube.size(), 1));
}

TEST(MatrixCheck, TakesPinnedRowsWhoseColumnsWereLeft) {
  for (const double sign : {1.0, -1.0}) {
    Model cavity = Model::grid({12, 12, 12}).scale(sign);
    for (const Index pinned : {0, cavity.size() / 2}) cavity.rows[pinned] = {{pinned, 1.0}, {pinned + 1, -0.0}};
    const Values b = noise(cavity.size());
    const Solved solved = expect_solved(cavity, b);
    EXPECT_EQ(solved.x[0], b[0]);
    EXPECT_LE(solved.iterations, 22);
  }
}

TEST(MatrixCheck, AddsUpRepeatedEntriesInAnyOrder) {
  const std::vector<Offset> offsets = {1, 4, 6};
  const std::vector<GlobalIndex> columns = {2, 1, 1, 2, 1};
  const Values values = {-1, 1.5, 0.5, 2, -1};
  const Communicator alone;
  PressureSolver solver(executor(), matrix_from_rows(alone, offsets, columns.data(), values.data(), 1));
  const Values x = solve_whole(solver, {3, 0}, {}, alone).x;
  EXPECT_NEAR(x[0], 2, 1e-8);
  EXPECT_NEAR(x[1], 1, 1e-8);
}

TEST(MatrixCheck, NamesTheEntryThatBreaksSymmetry) {
  Model far = Model::grounded_cube(8);
  far.rows[2][500] = -0.5;
  EXPECT_CONTAINS(refusal_of(far), "not symmetric: entry (3, 501) is -0.5 but entry (501, 3) is 0");
  Model near = Model::grounded_cube(8);
  near.rows[510][511] = -1.01;
  EXPECT_CONTAINS(refusal_of(near), "not symmetric: entry (511, 512) is -1.01");
}

TEST(MatrixCheck, NamesAnEntryThatIsNotFinite) {
  Model cube = Model::grounded_cube(8);
  cube.rows[400][401] = std::nan("");
  EXPECT_CONTAINS(refusal_of(cube), "entry (401, 402) is nan");
}

TEST(MatrixCheck, RefusesEveryKindOfIndefiniteMatrix) {
  for (const Index side : {6, 14}) {
    for (const double diagonal : {-6.0, 0.0, 0.1}) {
      Model cube = Model::grounded_cube(side);
      cube.rows[100][100] = diagonal;
      EXPECT_CONTAINS(refusal_of(cube), "indefinite");
    }
    Model helmholtz = Model::grounded_cube(side);
    EXPECT_CONTAINS(refusal_of(helmholtz.ground(helmholtz.size(), -0.2)), "indefinite");
  }
  EXPECT_CONTAINS(refusal_of(Model(1).ground(1).append(Model(1).ground(1, -1))), "indefinite");
}

TEST(MatrixCheck, DoesNotIterateOnARightHandSideThatIsNotFinite) {
  const Model cube = Model::grounded_cube(9);
  PressureSolver solver(executor(), cube.shared());
  for (const double bad : {std::nan(""), HUGE_VAL}) {
    Values b = noise(cube.size());
    b[5] = bad;
    const Solved solved = solve_whole(solver, b);
    EXPECT_FALSE(solved.converged);
    EXPECT_EQ(solved.iterations, 0);
  }
  EXPECT_TRUE(solve_whole(solver, noise(cube.size())).converged);
}

}  // namespace
}  // namespace thalweg::test
