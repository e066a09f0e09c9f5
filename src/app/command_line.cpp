#include "app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

#include "app/bench.hpp"
#include "app/compare.hpp"
#include "app/mesh_commands.hpp"
#include "app/report.hpp"
#include "app/run.hpp"
#include "app/solve.hpp"
#include "bench/halo_bench.hpp"
#include "bench/kernel_bench.hpp"
#include "bench/model_bench.hpp"
#include "bench/solve_bench.hpp"
#include "core/log.hpp"
#include "device/backends/devices.hpp"

namespace thalweg {
namespace {

class CommandLine {
 public:
  explicit CommandLine(Context& context) : context_(context) {
    program_.set_version_flag("--version", "thalweg " THALWEG_VERSION);
    program_.require_subcommand(0, 1);
    program_.fallthrough();
    add_shared_flags(program_);
  }

  /// Adds a command, under `parent` if given. Returns its parser and the options that its flags should fill.
  template <class Options>
  std::pair<CLI::App&, Options&> add(const std::string& name, const std::string& purpose,
                                     Outcome (*command)(const Options&, const Context&), CLI::App* parent = nullptr) {
    const auto options = std::make_shared<Options>();
    CLI::App* parser = (parent != nullptr ? parent : &program_)->add_subcommand(name, purpose);
    add_shared_flags(*parser);
    parser->callback([=, this] { chosen_ = [=](const Context& context) { return command(*options, context); }; });
    return {*parser, *options};
  }

  /// Adds a word that only leads to other commands.
  CLI::App* add_group(const std::string& name, const std::string& purpose) {
    return program_.add_subcommand(name, purpose)->require_subcommand(1);
  }

  Command parse(int argc, const char* const* argv) {
    try {
      program_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream answer;
      program_.exit(request, answer);
      return [text = answer.str()](const Context& /*context*/) {
        log_text(text.substr(0, text.find_last_not_of('\n') + 1));
        return Outcome{};
      };
    } catch (const CLI::ParseError& error) {
      refuse("{} (see --help)", error.what());
    }
    if (!chosen_) refuse("no command given\n\n{}", program_.help());
    return chosen_;
  }

 private:
  void add_shared_flags(CLI::App& parser) {
    std::vector<std::string> devices = {"auto"};
    for (const std::string_view name : backend_names) devices.emplace_back(name);
    parser
        .add_option(
            "--device", context_.device,
            "Back end of run, solve, compare and all benches but write; auto takes a GPU if one answers, else the CPU")
        ->check(CLI::IsMember(devices));
    parser.add_flag("--json", context_.json, "Print one JSON object, and send all else to standard error");
  }

  CLI::App program_{"Incompressible flow on unstructured meshes", "thalweg"};
  Context& context_;
  Command chosen_;
};

void add_overrides(CLI::App& parser, std::vector<std::string>& overrides) {
  parser.add_option("--set", overrides, "Override the case file: time.end=2")->allow_extra_args(false);
}

template <class Value>
CLI::Option* add_positive(CLI::App& parser, const std::string& name, Value& value, const std::string& meaning) {
  const auto check = [](const std::string& text) {
    const double number = std::strtod(text.c_str(), nullptr);
    return number > 0 && number < 1e15 ? "" : text + " is not a positive number below 1e15";
  };
  return parser.add_option(name, value, meaning)->check(check)->capture_default_str();
}

void add_run(CommandLine& line) {
  auto [parser, options] = line.add("run", "Run a flow", run_command);
  parser.add_option("CASE", options.case_file, "The case file")->required();
  parser.add_option("--out", options.out, "The folder of results; by default results/NAME");
  add_overrides(parser, options.overrides);
  parser.add_flag("--timeline", options.timeline, "Write timeline.json, which Perfetto opens");
  parser.add_flag("--restart", options.restart, "Go on from the newest good checkpoint, if there is one");
}

void add_report(CommandLine& line) {
  auto [parser, options] = line.add("report", "Write DIR/report.html", report_command);
  parser.add_option("DIR", options.folder, "The folder of a run")->required();
}

void add_solve(CommandLine& line) {
  auto [parser, options] = line.add("solve", "Solve a symmetric (semi-)definite system", solve_command);
  parser.add_option("MATRIX", options.matrix, "A, in Matrix Market format")->required();
  parser.add_option("--rhs", options.rhs, "b; by default A times a seeded random vector");
  parser.add_option("--solution", options.solution, "Where to write x");
  parser.add_option("--rtol", options.rtol, "The true residual to reach, relative to b")->capture_default_str();
  parser.add_option("--method", options.method, "multilevel, two-level or jacobi")->capture_default_str();
  parser.add_option("--set", options.settings, "A solver option, as name=value")->allow_extra_args(false);
  parser.add_option("--repeat", options.repeat, "Solve so many times and report the quickest")
      ->check(CLI::PositiveNumber);
}

void add_check(CommandLine& line) {
  auto [parser, options] = line.add("check", "Validate a case or a mesh without running it", check_command);
  parser.add_option("FILE", options.file, "A case (.toml) or a mesh")->required();
  parser.add_option("--parts", options.parts, "Preview a partition among so many ranks")->check(CLI::Range(1, 1 << 20));
  add_overrides(parser, options.overrides);
}

void add_init(CommandLine& line) {
  auto [parser, options] = line.add("init", "Print a starter case for a mesh", init_command);
  parser.add_option("MESH", options.file, "The mesh")->required();
  add_overrides(parser, options.overrides);
}

void add_convert(CommandLine& line) {
  auto [parser, options] = line.add("convert", "Write a mesh that ranks can read in slices", convert_command);
  parser.add_option("FILE", options.file, "A mesh, or a case (.toml)")->required();
  parser.add_option("OUTPUT", options.output, "By default FILE with the extension .h5");
  parser.add_flag("--force", options.force, "Replace OUTPUT if it exists");
  add_overrides(parser, options.overrides);
}

void add_compare(CommandLine& line) {
  auto [parser, options] = line.add("compare", "Run a case on two back ends and compare the results", compare_command);
  parser.add_option("CASE", options.case_file, "The case file")->required();
  parser.add_option("--devices", options.devices, "Two back ends, as in cpu,cuda")
      ->delimiter(',')
      ->expected(2)
      ->allow_extra_args(false);
  parser.add_option("--out", options.out, "A folder for compare.json and compare.html");
  add_overrides(parser, options.overrides);
  add_positive(parser, "--steps", options.scope.steps, "Steps on each side");
  add_positive(parser, "--tolerance", options.tolerance, "The largest relative difference that passes");
  add_positive(parser, "--rtol", options.pressure_rtol, "The pressure tolerance of both sides");
  parser.add_flag("--derived", options.scope.derived, "Compare vorticity, Q, wall shear, y+ and fluxes too");
}

void add_workload(CLI::App& parser, WorkloadOptions& options) {
  CLI::Option* const file =
      parser.add_option("CASE", options.case_file, "A case file; by default a cavity of tetrahedra");
  add_overrides(parser, options.overrides);
  parser.get_option("--set")->needs(file);
  add_positive(parser, "--nodes", options.nodes, "The size of that cavity")->excludes(file);
}

void add_device_benches(CommandLine& line, CLI::App* bench) {
  auto [parser, options] = line.add("kernels", "Each kernel of a step against the memory bandwidth",
                                    bench_command<KernelBenchOptions, bench_kernels>, bench);
  add_workload(parser, options.workload);
  add_positive(parser, "--steps", options.workload.steps, "Steps to time");
  add_positive(parser, "--stream-mb", options.stream_megabytes, "Megabytes on which to measure the bandwidth");
  const auto solve = line.add("solve", "A pressure solve, and its product against the vendor's",
                              bench_command<WorkloadOptions, bench_solve>, bench);
  add_workload(solve.first, solve.second);
}

void add_halo_bench(CommandLine& line, CLI::App* bench) {
  auto [parser, options] = line.add("halo", "Every halo transport over the levels of a V cycle",
                                    bench_command<HaloBenchOptions, bench_halo>, bench);
  add_positive(parser, "--nodes", options.nodes, "Nodes of the finest level, over all ranks");
  add_positive(parser, "--levels", options.levels, "Levels, each with an eighth of the nodes")
      ->check(CLI::Range(1, 12));
  add_positive(parser, "--cycles", options.cycles, "V cycles in one timing");
}

void add_write_bench(CommandLine& line, CLI::App* bench) {
  auto [parser, options] =
      line.add("write", "Snapshots in both formats, beside a plain write", bench_write_command, bench);
  parser.add_option("DIR", options.folder, "A folder on the file system to measure")->capture_default_str();
  parser.add_option("--cells", options.cells, "Along each edge of a cube")
      ->check(CLI::Range(2, 4096))
      ->capture_default_str();
  parser.add_option("--repeat", options.repeat, "Snapshots in each format")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
}

void add_model_bench(CommandLine& line, CLI::App* bench) {
  auto [parser, options] = line.add("model", "Fit the phase model and forecast the time of a step",
                                    bench_command<ModelBenchOptions, bench_model>, bench);
  CLI::Option* const cases = parser.add_option("--fit", options.fit_cases, "Case files to fit on, from small to large");
  add_positive(parser, "--fit-nodes", options.fit_nodes, "Sizes of cavities to fit on instead")
      ->delimiter(',')
      ->excludes(cases);
  add_positive(parser, "--steps", options.steps, "Steps to time in each run");
  parser.add_option("--check", options.check_cases, "Case files to forecast and then measure");
  add_positive(parser, "--nodes", options.nodes, "Nodes of the forecast");
  parser.add_flag("--weak", options.weak, "The nodes are for each rank");
  add_positive(parser, "--ranks", options.ranks, "Rank counts of the forecast")->delimiter(',');
  add_positive(parser, "--iterations", options.iterations, "Pressure iterations a step; by default as measured");
  add_positive(parser, "--latency-us", options.latency_us, "Of a message");
  add_positive(parser, "--bandwidth-gbs", options.bandwidth_gbs, "Of one rank's link");
  add_positive(parser, "--device-gbs", options.device_gbs, "Forecast for GPUs whose kernels sustain this bandwidth");
  add_positive(parser, "--launch-us", options.launch_us, "What a launch costs on those GPUs");
  add_positive(parser, "--wait-us", options.wait_us, "What it costs the host to wait for one");
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv, Context& context) {
  CommandLine line(context);
  add_check(line);
  add_init(line);
  add_convert(line);
  add_solve(line);
  add_run(line);
  add_report(line);
  add_compare(line);
  CLI::App* const bench = line.add_group("bench", "Measure this machine");
  add_device_benches(line, bench);
  add_halo_bench(line, bench);
  add_model_bench(line, bench);
  add_write_bench(line, bench);
  return line.parse(argc, argv);
}

}  // namespace thalweg
