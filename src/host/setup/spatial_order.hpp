// Puts nodes and cells along a space-filling curve, so that neighbours share the cache whatever order a file had.
#pragma once

#include "host/geometry.hpp"
#include "host/mesh_slice.hpp"
#include "host/positions.hpp"

namespace thalweg {

struct CurvePlace {
  std::uint64_t key;
  GlobalIndex node;
  auto operator<=>(const CurvePlace&) const = default;
};

/// Interleaves 21 bits of each coordinate within the bounds (Morton 1966).
std::uint64_t curve_key(const Vector& position, const Bounds& bounds);
void sort_along_curve(Buffer<CurvePlace>& places);

/// Sorts the cells of a mesh that this rank holds whole, and leaves any other as it is. Nodes keep their numbers.
void order_cells_in_space(MeshSlice& mesh);

}  // namespace thalweg
