// Foresees the gathers that will miss a CPU's cache, which no hardware can, so that kernels fetch them early.
#pragma once

#include <span>

#include "core/csr.hpp"
#include "device/pair_graph.hpp"

namespace thalweg {

/// Writes PairGraph::hints, one for each slice column.
void write_gather_hints(const Graph& graph, std::span<const Slice> slices, Index height, Index span, Index* hints);

}  // namespace thalweg
