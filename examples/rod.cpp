// One process, without starting MPI.
#include <cmath>
#include <iostream>
#include <thalweg.hpp>
#include <vector>

int main() {
  constexpr std::int64_t rows = 999;
  constexpr double h = 1.0 / (rows + 1);
  std::vector<std::int64_t> offsets = {0}, columns;
  std::vector<double> values, b(rows, 2 * h * h), u(rows);
  for (std::int64_t row = 0; row < rows; ++row) {
    for (const std::int64_t column : {row - 1, row, row + 1}) {
      if (column < 0 || column == rows) continue;
      columns.push_back(column);
      values.push_back(column == row ? 2 : -1);
    }
    offsets.push_back(std::ssize(columns));
  }

  thalweg::Solver solver;
  solver.setup({offsets, columns, values});
  const auto report = solver.solve(b, u);
  std::cout << report.iterations << " iterations, u(1/2) = " << u[rows / 2] << '\n';
  return std::abs(u[rows / 2] - 0.25) < 1e-8 ? 0 : 1;
}
