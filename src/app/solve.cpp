#include "app/solve.hpp"

#include <cmath>
#include <optional>

#include "core/log.hpp"
#include "core/random.hpp"
#include "core/threads.hpp"
#include "core/timer.hpp"
#include "deflation/pressure_solver.hpp"
#include "device/array.hpp"
#include "io/files.hpp"
#include "io/matrix_market.hpp"
#include "io/shared_system.hpp"

namespace thalweg {
namespace {

PressureOptions solver_options(const SolveOptions& options) {
  if (!(options.rtol > 0 && options.rtol < 1)) refuse("--rtol must be between 0 and 1, not {}", options.rtol);
  PressureOptions chosen{.method = parse_pressure_method(options.method)};
  for (const std::string_view setting : options.settings) {
    const auto equals = setting.find('=');
    if (equals == std::string_view::npos) refuse("--set takes name=value, not '{}'", setting);
    set_option(chosen, setting.substr(0, equals), setting.substr(equals + 1));
  }
  if (chosen.recycled_solutions > 0) refuse("recycled_solutions does not apply here: every solve starts from zero");
  return chosen;
}

void check_solution_path(const SolveOptions& options) {
  if (!options.solution.empty()) require_folder_of(options.solution);
  std::error_code missing;
  for (const auto& input : {options.matrix, options.rhs})
    if (std::filesystem::equivalent(input, options.solution, missing))
      refuse("{}: --solution would overwrite an input", options.solution);
}

Buffer<double> times_random_vector(const Csr& matrix) {
  Buffer<double> product(matrix.rows(), 0);
  parallel_for(matrix.rows(), [&](Index row) {
    for (Offset entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry)
      product[row] += matrix.values[entry] * signed_noise(matrix.columns[entry]);
  });
  return product;
}

/// The solver does not know where its matrix came from.
template <class Work>
auto naming_file(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", file, error.what());
  }
}

}  // namespace

Outcome solve_command(const SolveOptions& options, const Context& context) {
  const Communicator& ranks = context.ranks;
  const PressureOptions chosen = solver_options(options);
  const auto executor = context.open_executor();
  Csr whole;
  Buffer<double> whole_b;
  ranks.on_root([&] {
    check_solution_path(options);
    whole = read_market_matrix(options.matrix);
    whole_b = options.rhs.empty() ? times_random_vector(whole) : read_market_vector(options.rhs, whole.rows());
  });
  const SharedSystem system(ranks, whole);
  DistributedMatrix matrix = naming_file(options.matrix, [&] { return system.share(std::move(whole)); });
  const Array<double> b(*executor, system.share(whole_b));
  Array<double> x(*executor, b.size());

  const auto time = [&](const auto& work) {
    ranks.barrier();
    const Stopwatch watch;
    naming_file(options.matrix, work);
    executor->wait();
    return ranks.max(watch.seconds());
  };
  std::optional<PressureSolver> solver;
  const double setup_seconds = time([&] { solver.emplace(*executor, std::move(matrix), chosen); });
  SolveReport report;
  double solve_seconds = std::numeric_limits<double>::max();
  const TimerTree timers;
  for (int round = 0; round < options.repeat; ++round)
    solve_seconds = std::min(solve_seconds, time([&] { report = solver->solve(b, x, {options.rtol}); }));

  const double graph_seconds = timers.seconds_in("host graph") / options.repeat;

  Json levels = Json::array();
  std::string level_names;
  for (const GlobalIndex size : solver->level_sizes()) {
    levels.push(size);
    level_names += fmt::format("{}{}", level_names.empty() ? "" : " > ", size);
  }
  const char* precision = solver->iterates_in_double() ? "double" : "mixed";
  log_line("Set-up: {:.3g} s for levels of {} rows", setup_seconds, level_names);
  log_line("Solve: {:.3g} s for {} iterations in {} precision, to a residual of {:.2e}", solve_seconds,
           report.iterations, precision, report.residual);
  Outcome outcome;
  outcome.json.set("rows", system.rows()).set("iterations", report.iterations).set("converged", report.converged);
  outcome.json.set("residual", report.residual).set("setup_s", setup_seconds).set("solve_s", solve_seconds);
  outcome.json.set("graph_s", ranks.max(graph_seconds)).set("levels", levels).set("precision", precision);

  if (!report.converged) {
    outcome.failure = Error(ExitCode::solve_failed, options.matrix + ": " + explain_failure(report, {options.rtol}));
  } else if (!options.solution.empty()) {
    const auto whole_x = system.collect(x.to_host());
    ranks.on_root([&] { write_market_vector(options.solution, whole_x); });
  }
  return outcome;
}

}  // namespace thalweg
