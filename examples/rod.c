/* Each rank holds 1000 rows of a rod's system. */
#include <math.h>
#include <stdio.h>
#include <thalweg.h>

#define ROWS 1000

int main(int argc, char** argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int64_t first = (int64_t)rank * ROWS, total = (int64_t)ranks * ROWS;
  const double h = 1.0 / (double)(total + 1);

  static int64_t offsets[ROWS + 1], columns[3 * ROWS];
  static double values[3 * ROWS], b[ROWS], u[ROWS];
  int64_t entries = 0;
  for (int64_t row = first; row < first + ROWS; ++row) {
    for (int64_t column = row > 0 ? row - 1 : 0; column <= row + 1 && column < total; ++column) {
      columns[entries] = column;
      values[entries++] = column == row ? 2 : -1;
    }
    offsets[row - first + 1] = entries;
    b[row - first] = 2 * h * h;
  }

  thalweg_solver* solver;
  thalweg_report report;
  if (thalweg_create(MPI_COMM_WORLD, "auto", &solver) ||
      thalweg_setup(solver, ROWS, offsets, columns, values, 0, THALWEG_HOST) ||
      thalweg_solve(solver, b, u, 1e-8, 0, THALWEG_HOST, &report)) {
    fprintf(stderr, "%s\n", thalweg_last_error());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  thalweg_destroy(solver);
  MPI_Finalize();

  const double x = (double)(first + ROWS / 2 + 1) * h, error = fabs(u[ROWS / 2] - x * (1 - x));
  printf("%d iterations, error %.1e\n", report.iterations, error);
  return error < 1e-8 ? 0 : 1;
}
