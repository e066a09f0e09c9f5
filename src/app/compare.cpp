#include "app/compare.hpp"

#include <cmath>

#include "comm/devices/placement.hpp"
#include "core/log.hpp"
#include "host/setup/load_mesh.hpp"
#include "io/files.hpp"
#include "io/html_page.hpp"

namespace thalweg {
namespace {

std::vector<TableRow> difference_rows(const Comparison& comparison, double tolerance) {
  std::vector<TableRow> rows;
  for (const auto& [name, difference] : comparison.differences)
    rows.push_back({.cells = {name, fmt::format("{:.2e}", difference)}, .passed = difference <= tolerance});
  return rows;
}

std::vector<TableRow> cost_rows(const Comparison& comparison) {
  const auto& [first, second] = comparison.runs;
  std::vector<TableRow> rows = {
      {{"pressure iterations", std::to_string(first.pressure_iterations), std::to_string(second.pressure_iterations)}}};
  for (const PhaseSpread& phase : first.phases) {
    const auto same = std::ranges::find(second.phases, phase.path, &PhaseSpread::path);
    rows.push_back({{phase.name(), fmt::format("{:.4f} s", phase.best_guess()),
                     same == second.phases.end() ? "" : fmt::format("{:.4f} s", same->best_guess())},
                    phase.depth});
  }
  return rows;
}

void show_table(HtmlPage& page, const std::vector<std::string>& headings, const std::vector<TableRow>& rows) {
  page.add_table(headings, rows);
  log_line("\n{:<28}{:>20}{:>14}", headings[0], headings[1], headings[2]);
  for (const TableRow& row : rows)
    log_line("{:<28}{:>20}{:>14}", std::string(std::size_t{2} * row.indent, ' ') + row.cells[0], row.cells[1],
             !row.passed   ? row.cells[2]
             : *row.passed ? "agrees"
                           : "DIFFERS");
}

Json describe_run(const ComparedRun& run) {
  Json phases;
  for (const PhaseSpread& phase : run.phases) phases.set(phase.path, phase.best_guess());
  Json kernels = Json::array();
  for (const std::string& kernel : run.kernels) kernels.push(kernel);
  Json json;
  json.set("device", run.backend).set("description", run.device).set("steps", run.steps);
  json.set("pressure_iterations", run.pressure_iterations).set("phases_s", phases).set("kernels", kernels);
  return run.failure ? json.set("failure", *run.failure) : json;
}

}  // namespace

Outcome compare_on(Executor& first, Executor& second, const CompareOptions& options, const Communicator& ranks) {
  Case settings = read_case(ranks, options.case_file, options.overrides);
  settings.flow.pressure.rtol = options.pressure_rtol;
  const LocalMesh mesh = load_mesh(ranks, settings.mesh);
  const Comparison comparison = compare_runs(settings, mesh, first, second, options.scope);
  const auto& [one, other] = comparison.runs;

  const auto differences = difference_rows(comparison, options.tolerance);
  const bool passed = std::ranges::all_of(differences, [](const TableRow& row) { return row.passed == true; });
  const std::string verdict = other.failure
                                  ? fmt::format("the flow failed on {} alone: {}", other.backend, *other.failure)
                                  : fmt::format("{} and {} {} {:g} after {} steps on {} nodes", one.backend,
                                                other.backend, passed ? "agree to" : "differ by more than",
                                                options.tolerance, options.scope.steps, mesh.global_nodes());
  HtmlPage page("Comparison of " + options.case_file);
  page.add_paragraph(fmt::format("{} against {}: {}.", one.device, other.device, verdict));
  show_table(page, {"Field", "relative difference", "verdict"}, differences);
  show_table(page, {"Cost", one.backend, other.backend}, cost_rows(comparison));

  Json fields;
  for (const auto& [name, difference] : comparison.differences) fields.set(name, difference);
  Json json;
  json.set("passed", passed)
      .set("fields", fields)
      .set("tolerance", options.tolerance)
      .set("nodes", mesh.global_nodes());
  json.set("runs", Json::array().push(describe_run(one)).push(describe_run(other)));
  if (!options.out.empty()) {
    ranks.on_root([&] {
      const std::filesystem::path folder = options.out;
      std::filesystem::create_directories(folder);
      replace_file(folder / "compare.json", json.dump());
      replace_file(folder / "compare.html", page.html());
    });
  }
  if (!passed) return {json, ExitCode::mismatch, Error(ExitCode::mismatch, verdict)};
  log_line("\n{}", verdict);
  return {json};
}

Outcome compare_command(const CompareOptions& options, const Context& context) {
  const bool named = !options.devices.empty();
  if (named && context.device != "auto") refuse("give either --device or --devices, and not both");
  const auto first = make_executor_on(context.ranks, named ? options.devices[0] : "cpu");
  auto second = make_executor_on(context.ranks, named ? options.devices[1] : context.device);
  if (!named && context.device == "auto" && second->backend() == Backend::cpu) {
    log_line("No GPU answers, so the emulated device takes its place");
    second = make_executor_on(context.ranks, "emulated");
  }
  for (const Executor* executor : {first.get(), second.get()}) log_text(describe_placement(context.ranks, *executor));
  return compare_on(*first, *second, options, context.ranks);
}

}  // namespace thalweg
