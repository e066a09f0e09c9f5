#include "host/readers/mesh_file.hpp"

#include "host/readers/formats.hpp"
#include "host/readers/geo_script.hpp"

namespace thalweg {
namespace {

void broadcast_texts(const Communicator& ranks, std::vector<std::string>& texts) {
  texts.resize(ranks.max<GlobalIndex>(std::ssize(texts)));
  for (std::string& text : texts) ranks.broadcast(text);
}

}  // namespace

MeshSlice parse_mesh(const TextFile& file) { return read_gmsh(file); }

MeshSlice read_mesh_file(const Communicator& ranks, const MeshOptions& options) {
  MeshSlice mesh;
  ranks.together([&] {
    if (!ranks.is_root()) return;
    mesh = options.file.extension() == ".geo" ? mesh_geo_script(options.file, options.parameters)
                                              : parse_mesh(TextFile(options.file));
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
