// Renumbers the nodes of a sliced mesh, and moves nodes and elements between ranks. Everything here is collective.
#pragma once

#include <limits>

#include "host/mesh_slice.hpp"

namespace thalweg {

inline constexpr Corner no_node = std::numeric_limits<Corner>::min();

/// Puts replacements[k] for the k-th node of this rank's range in all elements and pairs. Those with no_node go.
void replace_nodes(MeshSlice& mesh, Buffer<Corner> replacements);

/// Removes the nodes that are in no cell, and returns how many there were. The rest keep their order.
GlobalIndex drop_unused_nodes(MeshSlice& mesh);

/// Gives every rank an equal range of the nodes.
void even_out_nodes(MeshSlice& mesh);

enum class Recipients { first_corner, all_corners };

/// Sends each element once to the ranks of its corners, given a rank for each node of this rank's range.
void send_elements(const MeshSlice& mesh, std::span<Elements> elements, Buffer<int> node_ranks, Recipients recipients);

}  // namespace thalweg
