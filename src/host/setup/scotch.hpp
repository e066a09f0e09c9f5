// Partitions a graph that is spread over the ranks, by PT-Scotch (Chevalier and Pellegrini 2008).
#pragma once

#include "comm/communicator.hpp"
#include "core/csr.hpp"

namespace thalweg {

bool has_scotch();

/// Collective: a rank for each of this rank's rows. Rows are numbered in rank order, and columns are global.
Buffer<int> partition_by_scotch(const Communicator& ranks, Graph graph);

}  // namespace thalweg
