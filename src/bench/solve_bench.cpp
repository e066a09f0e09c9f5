#include "bench/solve_bench.hpp"

#include "bench/timing.hpp"
#include "core/log.hpp"
#include "core/random.hpp"
#include "deflation/pressure_solver.hpp"
#include "deflation/refinement_kernels.hpp"
#include "device/backends/sparse_libraries.hpp"
#include "device/sliced_ell.hpp"
#include "flow/boundaries.hpp"
#include "flow/pressure_matrix.hpp"
#include "host/setup/load_mesh.hpp"

namespace thalweg {
namespace {

double seconds_of_product(const Communicator& ranks, Executor& executor, const std::function<void()>& product) {
  constexpr int calls = 5, repeats = 4;
  return best_seconds(ranks, executor, repeats,
                      [&] {
                        for (int call = 0; call < calls; ++call) product();
                      }) /
         calls;
}

/// Leaves b = -A x. Our kernel also reads a right-hand side and sums the squares, which the libraries do not.
Json time_products(const LocalMesh& mesh, const DualMesh& dual, const Csr& matrix, Executor& executor,
                   Array<double>& b) {
  const auto x =
      Array<double>::tabulated(executor, mesh.nodes(), [&](Index node) { return signed_noise(mesh.global_ids[node]); });
  const SlicedEll<float> pattern(executor, dual.pairs);
  const auto weights = pattern.arrange<double>(dual.pairs, [&](Index, Offset entry) { return dual.weights[entry]; });
  Array<double> zero(executor, mesh.owned()), y(executor, mesh.owned()), squares(executor, 1);
  Json times;
  const auto add = [&](const std::string& name, const std::function<void()>& product) {
    const double seconds = seconds_of_product(mesh.ranks(), executor, product);
    log_line("Product in double precision, {:<24}{:>10.1f} us", name, 1e6 * seconds);
    times.set(name, seconds);
  };
  add("thalweg",
      [&] { launch(executor, mesh.owned(), TrueResidual{{pattern, weights, zero}, zero, x, b}, {squares}); });
  for (std::size_t format = 0; format < sparse_format_names.size() && executor.gpu() != nullptr; ++format) {
    std::unique_ptr<LibraryProduct> product;
    try {
      mesh.ranks().together(
          [&] { product = make_library_product(executor, matrix, mesh.nodes(), static_cast<SparseFormat>(format)); });
    } catch (const Error& error) {
      log_line("No library product on {}: {}", sparse_format_names[format], error.what());
      continue;
    }
    add(fmt::format("{} {}", product->library(), sparse_format_names[format]), [&] { product->apply(x, y); });
  }
  return times;
}

}  // namespace

Json bench_solve(const WorkloadOptions& options, const Communicator& ranks, Executor& executor) {
  const Case workload = make_workload(ranks, options);
  const LocalMesh mesh = load_mesh(ranks, workload.mesh);
  const DualMesh dual = build_dual(mesh);
  DistributedMatrix matrix = pressure_matrix(mesh, dual, Buffer<Index>(mesh.nodes(), 0));
  Array<double> b(executor, mesh.owned()), x(executor, mesh.nodes());
  const Json products = time_products(mesh, dual, matrix.local, executor, b);

  const Stopwatch setup;
  PressureOptions solver_options = pressure_options(mesh, workload.flow.pressure.solver);
  solver_options.recycled_solutions = 0;
  PressureSolver solver(executor, std::move(matrix), solver_options);
  const double setup_seconds = ranks.max(setup.seconds());
  SolveReport report;
  const auto solve = [&] { report = solver.solve(b, x); };
  const double seconds = best_seconds(ranks, executor, 3, solve);
  if (!report.converged) fail(ExitCode::solve_failed, "{}", explain_failure(report, {}));

  const TimerTree timers;
  const double watched_seconds = best_seconds(ranks, executor, 1, solve);
  const double graph_share = timers.seconds_in("host graph") / watched_seconds;
  const double nanoseconds = 1e9 * seconds / static_cast<double>(mesh.global_nodes());
  log_line(
      "Solve to 1e-8: {} rows, {} iterations, {:.3f} ms, {:.2f} ns a row, {:.1f}% in the host graph; set-up {:.2f} s",
      mesh.global_nodes(), report.iterations, 1e3 * seconds, nanoseconds, 100 * graph_share, setup_seconds);
  return Json()
      .set("rows", mesh.global_nodes())
      .set("iterations", report.iterations)
      .set("setup_s", setup_seconds)
      .set("solve_s", seconds)
      .set("solve_ns_per_row", nanoseconds)
      .set("host_graph_share", graph_share)
      .set("product_s", products);
}

}  // namespace thalweg
