/* The best of ten solves through the C interface, on the arrays that interfaces.py writes. */
#include <stdio.h>
#include <stdlib.h>
#include <thalweg.h>
#include <time.h>

static void* read_words(FILE* file, int64_t count) {
  void* words = malloc(8 * count);
  if (file == NULL || words == NULL || (int64_t)fread(words, 8, count, file) != count) exit(1);
  return words;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char** argv) {
  FILE* file = fopen(argv[argc - 1], "rb");
  const int64_t* sizes = read_words(file, 2);
  const int64_t rows = sizes[0], entries = sizes[1];
  const int64_t *offsets = read_words(file, rows + 1), *columns = read_words(file, entries);
  const double *values = read_words(file, entries), *b = read_words(file, rows);
  double* x = malloc(rows * sizeof(double));
  thalweg_solver* solver;
  thalweg_report report;
  if (thalweg_create_serial("cpu", &solver) || thalweg_setup(solver, rows, offsets, columns, values, 0, THALWEG_HOST))
    return 1;
  double best = 1e30;
  for (int round = 0; round < 10; ++round) {
    const double start = now();
    if (thalweg_solve(solver, b, x, 1e-8, 0, THALWEG_HOST, &report)) return 1;
    const double seconds = now() - start;
    if (seconds < best) best = seconds;
  }
  printf("solve_s=%g residual=%g\n", best, report.residual);
  return thalweg_destroy(solver);
}
