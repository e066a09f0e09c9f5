#include "app/mesh_commands.hpp"
#include "core/text_scanner.hpp"
#include "io/case_file.hpp"
#include "io/mesh_table.hpp"

namespace thalweg {

bool MeshArgument::is_case() const { return same_letters(std::filesystem::path(file).extension().string(), ".toml"); }

MeshOptions MeshArgument::read(const Communicator& ranks) const {
  if (is_case()) return read_case(ranks, file, overrides).mesh;
  const Setting root = Setting::parse("mesh.file = 'the argument'", file, overrides);
  MeshOptions options = read_mesh_table(root.table("mesh"));
  root.refuse_unknown_keys();
  options.file = file;
  return options;
}

}  // namespace thalweg
