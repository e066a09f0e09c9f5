// Matches the faces of cells with each other.
#pragma once

#include "host/setup/element_group.hpp"

namespace thalweg {

/// A face's corners in order of corner_rank, translated so that the first has no shift. Periodic twins have one key.
using FaceKey = std::array<Corner, 4>;
FaceKey face_key(std::span<const Corner> corners);

/// A face with a cell on one side only, unless it is `periodic` and stands for itself and its twin.
struct OpenFace {
  FaceKey key;
  std::array<Index, 4> points;  ///< Wound as a Side.
  int size;
  bool periodic;
};

/// Those that touch an owned node, by key. Refuses cells that overlap or that share a face among three.
Buffer<OpenFace> find_open_faces(const MeshSlice& mesh, const ElementGroup& group);

}  // namespace thalweg
