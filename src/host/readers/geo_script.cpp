#include "host/readers/geo_script.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "host/readers/formats.hpp"

namespace thalweg {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "thalweg-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      fail(ExitCode::other, "cannot make {}: {}", name, std::generic_category().message(errno));
    path = name;
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::filesystem::path path;
};

/// Our environment without the launcher's variables, which would make a gmsh built with MPI try to join our job.
std::vector<char*> environment_outside_job() {
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (!text.starts_with("OMPI_") && !text.starts_with("PMI") && !text.starts_with("SLURM_"))
      variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

/// Runs a program with its output in `log`, and returns whether it succeeded.
bool run_program(std::vector<std::string> words, const std::filesystem::path& log, const std::string& purpose) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const std::vector<char*> environment = environment_outside_job();
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) refuse("{} needs the program {}: {}", purpose, words[0], std::generic_category().message(error));
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR) return false;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/// Gmsh takes any name without complaint, so a misspelt one would silently give the default mesh.
void require_mention(const TextFile& script, const std::string& name) {
  const std::string_view text = script.text();
  const auto in_name = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  if (name.find('.') != std::string::npos || text.find("Include") != std::string_view::npos) return;
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1))
    if (!in_name(at - 1) && !in_name(at + name.size())) return;
  refuse("{}: the script has no parameter '{}'", script.name(), name);
}

}  // namespace

MeshSlice mesh_geo_script(const std::filesystem::path& script, const std::map<std::string, double>& parameters) {
  const TextFile text(script);
  const TemporaryFolder folder;
  const auto output = folder.path / "mesh.msh";
  std::vector<std::string> words = {"gmsh", "-3", "-bin", "-format", "msh41", "-v", "1", "-o", output};
  for (const auto& [name, value] : parameters) {
    require_mention(text, name);
    words.insert(words.end(), {"-setnumber", name, fmt::format("{}", value)});
  }
  words.push_back(std::filesystem::absolute(script));
  const bool succeeded = run_program(words, folder.path / "log", text.name() + ": meshing it");
  const TextFile log(folder.path / "log");
  const auto error = log.text().find("Error");
  if (error != std::string_view::npos || !succeeded)
    refuse("{}: gmsh failed: {}", text.name(),
           TextScanner(log, log.text().substr(error == std::string_view::npos ? 0 : error)).line());
  return read_gmsh(TextFile(text.name(), TextFile(output).text()));
}

}  // namespace thalweg
