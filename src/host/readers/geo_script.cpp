#include "host/readers/geo_script.hpp"

#include <cctype>

#include "core/temporary_folder.hpp"
#include "host/readers/formats.hpp"
#include "host/readers/outside_program.hpp"

namespace thalweg {
namespace {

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
  return read_gmsh(TextFile(output).renamed(text.name()));
}

}  // namespace thalweg
