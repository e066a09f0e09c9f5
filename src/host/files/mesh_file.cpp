#include "host/files/mesh_file.hpp"

#include <fstream>

#include "core/text_scanner.hpp"
#include "host/files/formats.hpp"
#include "host/files/geo_script.hpp"
#include "host/files/native_mesh.hpp"

namespace thalweg {
namespace {

enum class Container { plain, cgns, native };

Container container_of(const std::filesystem::path& path) {
  std::string head(1 << 16, '\0');
  if (std::error_code ignored; is_regular_file(path, ignored))
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  const auto has = [&](std::string_view text) { return head.contains(text); };
  if (head.starts_with("\x89HDF")) return has("HDF5 MotherNode") ? Container::cgns : Container::native;
  return head.substr(4).starts_with("ADF Database") ? Container::cgns : Container::plain;
}

/// Reads a Gmsh, SU2 or Fluent mesh, whichever its content shows it to be, as the slice of a single rank.
MeshSlice parse_mesh(const TextFile& file) {
  TextScanner text(file);
  if (text.at_end()) refuse("{}: the file is empty", file.name());
  if (text.accept("\x1f\x8b")) refuse("{}: the file is compressed; unpack it with gunzip", file.name());
  text.require_line_feeds();
  if (text.peek() == '$') return read_gmsh(file);
  if (text.peek() == '(') return read_fluent(file);
  const std::string_view start = text.rest().substr(0, 5);
  if (text.peek() == '%' || same_letters(start, "NDIME") || same_letters(start, "NZONE")) return read_su2(file);
  text.refuse_expecting("a mesh from Gmsh, SU2, CGNS, Fluent or thalweg convert");
}

MeshSlice read_whole_mesh(const MeshOptions& options, Container container, bool is_script) {
  if (is_script) return mesh_geo_script(options);
  return container == Container::cgns ? read_cgns(options.file) : parse_mesh(TextFile(options.file));
}

void broadcast_texts(const Communicator& ranks, std::vector<std::string>& texts) {
  texts.resize(ranks.max<GlobalIndex>(std::ssize(texts)));
  for (std::string& text : texts) ranks.broadcast(text);
}

}  // namespace

MeshSlice read_mesh_file(const Communicator& ranks, const MeshOptions& options) {
  const bool is_script = same_letters(options.file.extension().string(), ".geo");
  if (!is_script && !options.parameters.empty()) refuse("{}: only a .geo file takes parameters", options.file.string());
  const Container container = ranks.is_root() ? container_of(options.file) : Container::plain;
  if (ranks.any(container == Container::native)) return read_native_mesh(ranks, options.file);
  MeshSlice mesh;
  ranks.together([&] {
    if (ranks.is_root()) mesh = read_whole_mesh(options, container, is_script);
  });
  mesh.ranks = ranks;
  mesh.source = options.file.string();
  mesh.dimension = ranks.max(mesh.dimension);
  mesh.nodes = Ownership(ranks, static_cast<Index>(mesh.positions.size()));
  broadcast_texts(ranks, mesh.boundary_names);
  broadcast_texts(ranks, mesh.notes);
  return mesh;
}

}  // namespace thalweg
