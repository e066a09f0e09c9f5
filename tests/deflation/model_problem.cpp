#include "deflation/model_problem.hpp"

#include <cmath>

#include "core/random.hpp"
#include "deflation/matrix_input.hpp"
#include "device/array.hpp"

namespace thalweg::test {

Model Model::grid(Point points, const std::function<double(int, Point)>& weight) {
  Model model(points[0] * points[1] * points[2]);
  const Point strides = {1, points[0], points[0] * points[1]};
  for (Index row = 0; row < model.size(); ++row) {
    const Point at = {row % points[0], row / points[0] % points[1], row / strides[2]};
    for (int axis = 0; axis < 3; ++axis)
      if (at[axis] + 1 < points[axis]) model.join(row, row + strides[axis], weight(axis, at));
  }
  return model;
}

Model Model::grounded_cube(Index side) { return grid({side, side, side}).ground(side * side); }

Model& Model::join(Index a, Index b, double weight) {
  rows[a][a] += weight;
  rows[b][b] += weight;
  rows[a][b] -= weight;
  rows[b][a] -= weight;
  return *this;
}

Model& Model::ground(Index count, double weight) {
  for (Index row = 0; row < count; ++row) rows[row][row] += weight;
  return *this;
}

Model& Model::scale(double factor) {
  for (auto& row : rows)
    for (auto& entry : row) entry.second *= factor;
  return *this;
}

Model& Model::append(const Model& other) {
  const Index before = size();
  for (const auto& row : other.rows) {
    auto& moved = rows.emplace_back();
    for (const auto& [column, value] : row) moved[before + column] = value;
  }
  return *this;
}

Values Model::times(const Values& x) const {
  Values product;
  for (const auto& row : rows) {
    long double sum = 0;
    for (const auto& [column, value] : row) sum += static_cast<long double>(value) * x[column];
    product.push_back(static_cast<double>(sum));
  }
  return product;
}

Values Model::some_right_hand_side(int seed) const { return times(noise(size(), seed)); }

double Model::residual(const Values& b, const Values& x) const {
  const Values product = times(x);
  double missing = 0, whole = 0;
  for (Index row = 0; row < size(); ++row) {
    missing = std::hypot(missing, b[row] - product[row]);
    whole = std::hypot(whole, b[row]);
  }
  return missing == 0 ? 0 : missing / whole;
}

DistributedMatrix Model::shared(const Communicator& ranks) const {
  const auto ownership = Ownership::even(ranks, size());
  std::vector<Offset> offsets = {0};
  std::vector<GlobalIndex> columns;
  Values values;
  for (const auto& row : std::span(rows).subspan(ownership.first(), ownership.count())) {
    for (const auto& [column, value] : row) {
      columns.push_back(column);
      values.push_back(value);
    }
    offsets.push_back(std::ssize(values));
  }
  return matrix_from_rows(ranks, offsets, columns.data(), values.data());
}

Solved solve_whole(PressureSolver& solver, const Values& b, Tolerance tolerance, const Communicator& ranks) {
  const auto ownership = Ownership::even(ranks, std::ssize(b));
  const Array<double> own_b(executor(), std::span(b).subspan(ownership.first(), ownership.count()));
  Array<double> own_x(executor(), Values(ownership.count(), std::nan("")));
  const SolveReport report = solver.solve(own_b, own_x, tolerance);
  const auto x = ranks.concatenate<double>(own_x.to_host());
  return {report, {x.begin(), x.end()}};
}

Solved expect_solved(const Model& model, const Values& b, const PressureOptions& options, const Communicator& ranks) {
  PressureSolver solver(executor(), model.shared(ranks), options);
  Solved solved = solve_whole(solver, b, {}, ranks);
  EXPECT_TRUE(solved.converged) << solved.residual << " after " << solved.iterations;
  EXPECT_LE(solved.residual, 1e-8);
  EXPECT_NEAR(model.residual(b, solved.x), solved.residual, 1e-9);
  return solved;
}

Values noise(Index size, int seed) {
  Values values(size);
  for (Index row = 0; row < size; ++row) values[row] = signed_noise(scramble(seed) + row);
  return values;
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace thalweg::test
