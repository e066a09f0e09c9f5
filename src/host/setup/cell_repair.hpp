// Makes each cell valid, or refuses it.
#pragma once

#include "host/setup/element_group.hpp"

namespace thalweg {

struct SortedCells {
  ElementBlock cells;
  Buffer<Index> origins;  ///< Where each was among the mesh's cells, which still have their labels.
};

/// Collective. Copies of a cell must be next to each other. What was repaired goes to the mesh's notes.
void repair_cells(MeshSlice& mesh, const ElementGroup& group, std::span<SortedCells> blocks);

}  // namespace thalweg
