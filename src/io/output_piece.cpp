#include "io/output_piece.hpp"

namespace thalweg {
namespace {

OutputPiece owned_piece(const LocalMesh& mesh, const std::vector<ElementBlock>& blocks, std::string name,
                        std::string stem) {
  OutputPiece piece{std::move(name), std::move(stem)};
  std::vector<Index> position(mesh.points.size(), -1);
  for (const ElementBlock& block : blocks) {
    Buffer<Index>& corners = piece.cells.emplace_back(ElementBlock{block.shape}).points;
    for (Index element = 0; element < block.size(); ++element) {
      if (!mesh.owns_element(block[element])) continue;
      for (const Index point : block[element]) {
        if (position[point] < 0) {
          position[point] = static_cast<Index>(piece.points.size());
          piece.points.push_back(mesh.points[point]);
          piece.nodes.push_back(mesh.node_of(point));
          piece.point_ids.push_back(mesh.global_ids[point]);
        }
        corners.push_back(position[point]);
      }
    }
  }
  return piece;
}

}  // namespace

OutputPiece OutputPiece::of_volume(const LocalMesh& mesh) { return owned_piece(mesh, mesh.cells, "volume", "volume"); }

OutputPiece OutputPiece::of_boundary(const LocalMesh& mesh, std::size_t boundary) {
  const MeshBoundary& named = mesh.boundaries[boundary];
  return owned_piece(mesh, named.faces, named.name, fmt::format("boundary{}", boundary));
}

}  // namespace thalweg
