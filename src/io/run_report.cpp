#include "io/run_report.hpp"

#include <cmath>
#include <map>
#include <set>

#include "flow/results.hpp"
#include "io/csv_reader.hpp"
#include "io/csv_writer.hpp"
#include "io/escape.hpp"
#include "io/files.hpp"
#include "io/html_page.hpp"
#include "io/json.hpp"
#include "io/results_folder.hpp"
#include "io/wall_time.hpp"

namespace thalweg {
namespace {

/// Calls use(content) if the file is there, and says whether it is.
template <class Use>
bool with_json(const std::filesystem::path& path, const Use& use) {
  if (!std::filesystem::exists(path)) return false;
  try {
    use(Json::parse(read_whole_file(path), path.string()));
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    refuse("{}: this is not as a run left it: {}", path.string(), error.what());
  }
  return true;
}

std::string shown_number(double value) { return std::isnan(value) ? "–" : fmt::format("{:.6g}", value); }

void add_overview(HtmlPage& page, const Json& summary) {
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

void add_pictures(HtmlPage& page, const std::filesystem::path& folder, const Json& index) {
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

struct ForceFigures {
  std::string name;
  std::vector<TableRow> rows;
};

std::vector<TableRow> force_rows(const Json& figures) {
  std::vector<TableRow> rows;
  for (const std::string quantity : {"cd", "cl", "fx", "fy", "fz", "strouhal"}) {
    TableRow& row = rows.emplace_back(TableRow{{quantity}});
    for (const char* suffix : {"", "_mean", "_rms", "_min", "_max"}) {
      if (figures.has(quantity + suffix)) row.cells.push_back(shown_number(figures[quantity + suffix].number()));
    }
  }
  return rows;
}

/// By the name as it stands in a file's.
std::map<std::string, ForceFigures> force_figures(const Json& summary) {
  std::map<std::string, ForceFigures> all;
  const Json forces = summary.has("forces") ? summary["forces"] : Json();
  for (const std::string& name : forces.keys()) all[escape_path_part(name)] = {name, force_rows(forces[name])};
  return all;
}

void add_forces(HtmlPage& page, const std::filesystem::path& folder,
                const std::map<std::string, ForceFigures>& figures) {
  const std::string& prefix = table_names::forces_prefix;
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().stem().string().starts_with(prefix) && entry.path().extension() == ".csv") files.insert(entry);
  }
  if (files.empty()) return;
  page.add_heading("Forces");
  for (const auto& file : files) {
    const std::string in_file_name = file.stem().string().substr(prefix.size());
    const auto& [name, rows] = figures.contains(in_file_name) ? figures.at(in_file_name) : ForceFigures{in_file_name};
    const CsvTable table = read_csv(file);
    const auto times = table.column("time");
    const double settled = times.empty() ? 0 : times.back() / 10;
    page.add_plots({{name + ": drag coefficient", times, table.column("cd"), false, settled},
                    {name + ": lift coefficient", times, table.column("cl"), false, settled}});
    if (!rows.empty()) page.add_table({"", "Value", "Mean", "RMS", "Least", "Most"}, rows);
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
  const CsvTable history = read_csv(folder / csv_file_name(table_names::history));
  HtmlPage page(std::filesystem::canonical(folder).filename().string());
  const auto summary = folder / result_files::summary, pictures = folder / result_files::pictures;
  if (!with_json(summary, [&](const Json& json) { add_overview(page, json); }))
    page.add_paragraph("This run has not ended, or was killed. These are its histories so far.");
  with_json(pictures / "index.json", [&](const Json& index) { add_pictures(page, pictures, index); });
  std::map<std::string, ForceFigures> forces;
  with_json(summary, [&](const Json& json) {
    add_expectations(page, json);
    forces = force_figures(json);
  });
  add_forces(page, folder, forces);
  add_histories(page, history);
  with_json(folder / result_files::timers, [&](const Json& timers) { add_phases(page, timers); });
  if (const auto file = folder / result_files::case_as_run; std::filesystem::exists(file)) {
    page.add_heading("Case");
    page.add_listing(result_files::case_as_run, read_whole_file(file));
  }
  return page.html();
}

}  // namespace thalweg
