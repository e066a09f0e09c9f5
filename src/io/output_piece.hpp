// What one rank contributes to a picture of the fields: its cells or boundary faces, and values at their points.
#pragma once

#include <string>
#include <vector>

#include "host/local_mesh.hpp"

namespace thalweg {

/// A field on the host, at a rank's owned nodes and ghosts.
struct NodeField {
  std::string name;
  int components = 1;
  Buffer<double> values;  ///< Node by node.
};

/// The elements that this rank owns of the volume or of one boundary. Periodic images are points of their own.
struct OutputPiece {
  std::string name;
  std::string stem;  ///< Names its files and HDF5 groups.
  Buffer<Vector> points;
  Buffer<Index> nodes;              ///< Whose values each point has.
  Buffer<GlobalIndex> point_ids;    ///< As LocalMesh::global_ids.
  std::vector<ElementBlock> cells;  ///< Positions in `points`.

  static OutputPiece of_volume(const LocalMesh& mesh);
  static OutputPiece of_boundary(const LocalMesh& mesh, std::size_t boundary);

  template <class Real>
  [[nodiscard]] Buffer<Real> values_of(const NodeField& field) const {
    const std::size_t width = field.components;
    Buffer<Real> values(nodes.size() * width);
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      for (std::size_t c = 0; c < width; ++c) {
        values[k * width + c] = static_cast<Real>(field.values[nodes[k] * width + c]);
      }
    }
    return values;
  }
};

}  // namespace thalweg
