#include "app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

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

// One function for each command:
//   void add_name(CommandLine& line) {
//     auto [parser, options] = line.add("name", "Purpose", name_command);
//     parser.add_option("FILE", options.file, "Meaning")->required();
//   }

}  // namespace

Command parse_command_line(int argc, const char* const* argv, Context& context) {
  CommandLine line(context);
  return line.parse(argc, argv);
}

}  // namespace thalweg
