// The graph of the nodes that share a cell.
#pragma once

#include "core/grouping.hpp"
#include "host/cell_metrics.hpp"

namespace thalweg {

/// For each of the first `rows` of `nodes` nodes, the others with which it shares a cell, in no particular order.
/// Corner `nodes + k` stands for image_nodes[k]. Given each block's couplings, only the pairs that they allow are
/// listed.
Graph node_graph(std::span<const ElementBlock> cells, Index rows, Index nodes, std::span<const Index> image_nodes = {},
                 std::span<const Buffer<Coupling>> couplings = {});

}  // namespace thalweg
