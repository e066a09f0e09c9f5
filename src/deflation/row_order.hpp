// Orders rows for the cache, for slices with little padding, and for overlap with halos.
// An order lists the old number of each new row. Columns past the last row are ghosts.
#pragma once

#include "core/csr.hpp"

namespace thalweg {

/// Whether neighbours are numbered about as far apart as chance would put them.
bool is_scattered(const Graph& graph);

/// Breadth first from a far corner of each connected part (Cuthill and McKee 1969).
Buffer<Index> breadth_first_order(const Graph& graph);

/// Moves frontier rows to the end, then puts the longest rows first within short windows, and apart from
/// them those that are `wide`: whose columns 16 bits do not span.
void order_for_slices(Buffer<Index>& order, std::span<const Index> lengths, std::span<const std::uint8_t> frontier,
                      std::span<const std::uint8_t> wide = {});

Buffer<Index> identity_order(Index rows);
/// The new number of each old row.
Buffer<Index> invert_order(std::span<const Index> order);

}  // namespace thalweg
