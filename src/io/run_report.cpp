#include "io/run_report.hpp"

#include <cmath>
#include <set>

#include "io/csv.hpp"
#include "io/escape.hpp"
#include "io/html_page.hpp"
#include "io/json.hpp"
#include "io/progress.hpp"
#include "io/results_folder.hpp"

namespace thalweg {
namespace {

std::optional<Json> read_json_if_there(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  return Json::parse(read_whole_file(path), path.string());
}

std::string shown_number(double value) { return std::isnan(value) ? "–" : fmt::format("{:.6g}", value); }

void add_overview(HtmlPage& page, const std::optional<Json>& found) {
  if (!found) return page.add_paragraph("This run has not ended, or was killed. These are its histories so far.");
  const Json& summary = *found;
  const auto number = [&](const std::string& key) { return summary[key].number(); };
  const auto count = [&](const std::string& key) { return fmt::format("{:.0f}", number(key)); };
  page.add_table({"Nodes", "Steps", "Time", "Device", "Ranks", "Threads", "Set-up", "Time loop", "Host memory"},
                 {{{count("nodes"), count("steps"), shown_number(number("time")), summary["device"].text(),
                    count("ranks"), count("threads"), format_duration(number("setup_s")),
                    format_duration(number("loop_s")), fmt::format("{:.0f} MB", number("peak_memory_bytes") / 1e6)}}});
  if (number("first_step") > 0)
    page.add_paragraph("Timings are of the job that went on after step " + count("first_step") + ".");
  if (summary.has("message")) page.add_paragraph("It ended early: " + summary["message"].text());
}

void add_pictures(HtmlPage& page, const std::filesystem::path& folder) {
  const Json index = read_json_if_there(folder / "index.json").value_or(Json());
  for (const std::string& name : index.keys()) {
    const Json entry = index[name];
    Picture picture{read_whole_file(folder / (escape_path_part(name) + ".png")), entry["caption"].text(),
                    entry["low"].number(), entry["high"].number()};
    for (const Json& colour : entry["colours"].items()) picture.colours.push_back(colour.text());
    page.add_picture(picture);
  }
}

void add_expectations(HtmlPage& page, const Json& summary) {
  std::vector<TableRow> rows;
  for (const Json& entry : summary["expectations"].items()) {
    rows.push_back({.cells = {entry["quantity"].text(), shown_number(entry["found"].number()), entry["expected"].text(),
                              entry["source"].text()},
                    .passed = entry["passed"].boolean()});
  }
  if (rows.empty()) return;
  page.add_heading("Expectations");
  page.add_table({"Quantity", "Found", "Expected", "Source", "Verdict"}, rows);
}

void add_force_figures(HtmlPage& page, const Json& figures) {
  std::vector<TableRow> rows;
  for (const std::string quantity : {"cd", "cl", "fx", "fy", "fz", "strouhal"}) {
    TableRow& row = rows.emplace_back(TableRow{{quantity}});
    for (const char* suffix : {"", "_mean", "_rms", "_min", "_max"}) {
      if (figures.has(quantity + suffix)) row.cells.push_back(shown_number(figures[quantity + suffix].number()));
    }
  }
  page.add_table({"", "Value", "Mean", "RMS", "Least", "Most"}, rows);
}

void add_forces(HtmlPage& page, const std::filesystem::path& folder, const std::optional<Json>& summary) {
  constexpr std::string_view prefix = "forces_";
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().stem().string().starts_with(prefix) && entry.path().extension() == ".csv") files.insert(entry);
  }
  if (files.empty()) return;
  page.add_heading("Forces");
  for (const auto& file : files) {
    const std::string name = file.stem().string().substr(prefix.size());
    const CsvTable table = read_csv(file);
    const auto times = table.column("time");
    const double settled = times.empty() ? 0 : times.back() / 10;
    page.add_plots({{name + ": drag coefficient", times, table.column("cd"), false, settled},
                    {name + ": lift coefficient", times, table.column("cl"), false, settled}});
    if (summary && summary->has("forces") && (*summary)["forces"].has(name))
      add_force_figures(page, (*summary)["forces"][name]);
  }
}

void add_histories(HtmlPage& page, const CsvTable& history) {
  const auto plot = [&](const std::string& title, std::string_view column, bool logarithmic = false) {
    return Plot{title, history.column("time"), history.column(column), logarithmic};
  };
  page.add_heading("Histories");
  page.add_plots({plot("Kinetic energy", "kinetic_energy"), plot("Pressure residual", "pressure_residual", true),
                  plot("Pressure iterations", "pressure_iterations"), plot("Time step", "dt")});
}

/// Leaves out phases that took under a thousandth of the run.
void add_phases(HtmlPage& page, const Json& timers) {
  const auto phases = timers["phases"].items();
  double total = 0;
  for (const Json& phase : phases) total += phase["depth"].number() == 0 ? phase["mean_s"].number() : 0;
  std::vector<TableRow> rows;
  for (const Json& phase : phases) {
    const double mean = phase["mean_s"].number();
    if (mean < total / 1000) continue;
    rows.push_back({.cells = {phase["name"].text(), fmt::format("{:.0f}", phase["calls"].number()),
                              fmt::format("{:.3f}", mean), fmt::format("{:.3f}", phase["max_s"].number())},
                    .indent = static_cast<int>(phase["depth"].number()),
                    .share = mean / total});
  }
  page.add_heading("Time per phase");
  page.add_table({"Phase", "Calls", "Mean of ranks (s)", "Slowest rank (s)", "Share"}, rows);
}

}  // namespace

std::string describe_run(const std::filesystem::path& folder) {
  const CsvTable history = read_csv(folder / "history.csv");
  const auto summary = read_json_if_there(folder / result_files::summary);
  HtmlPage page(std::filesystem::canonical(folder).filename().string());
  add_overview(page, summary);
  add_pictures(page, folder / result_files::pictures);
  if (summary) add_expectations(page, *summary);
  add_forces(page, folder, summary);
  add_histories(page, history);
  if (const auto timers = read_json_if_there(folder / result_files::timers)) add_phases(page, *timers);
  if (const auto file = folder / result_files::case_as_run; std::filesystem::exists(file)) {
    page.add_heading("Case");
    page.add_listing(result_files::case_as_run, read_whole_file(file));
  }
  return page.html();
}

}  // namespace thalweg
