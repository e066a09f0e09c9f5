// Cuts a graph into parts of equal size with few edges between them.
#pragma once

#include "core/csr.hpp"

namespace thalweg {

enum class PartitionGoal { least_cut, even_neighbours };

/// The part of each vertex, in [0, parts); the same on every call. No part is empty unless there are more parts than
/// vertices. The graph must be symmetric; self loops and columns beyond its rows (ghosts) are ignored.
Buffer<Index> partition_graph(const Graph& graph, Index parts, PartitionGoal goal = PartitionGoal::least_cut);

}  // namespace thalweg
