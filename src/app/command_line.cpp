#include "app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

#include "app/mesh_commands.hpp"
#include "app/report.hpp"
#include "app/run.hpp"
#include "app/solve.hpp"
#include "core/log.hpp"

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
    parser.add_option("--device", context_.device, "Back end; auto takes a GPU if one answers, else the CPU")
        ->check(CLI::IsMember({"auto", "cpu", "cuda", "hip", "emulated"}));
    parser.add_flag("--json", context_.json, "Print one JSON object, and send all else to standard error");
  }

  CLI::App program_{"Incompressible flow on unstructured meshes", "thalweg"};
  Context& context_;
  Command chosen_;
};

void add_overrides(CLI::App& parser, std::vector<std::string>& overrides) {
  parser.add_option("--set", overrides, "Override the case file: time.end=2")->allow_extra_args(false);
}

void add_run(CommandLine& line) {
  auto [parser, options] = line.add("run", "Run a flow", run_command);
  parser.add_option("CASE", options.case_file, "The case file")->required();
  parser.add_option("--out", options.out, "The folder of results; by default results/NAME");
  add_overrides(parser, options.overrides);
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

}  // namespace

Command parse_command_line(int argc, const char* const* argv, Context& context) {
  CommandLine line(context);
  add_check(line);
  add_init(line);
  add_convert(line);
  add_solve(line);
  add_run(line);
  add_report(line);
  return line.parse(argc, argv);
}

}  // namespace thalweg
