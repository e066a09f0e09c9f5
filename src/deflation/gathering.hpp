// Merges thin levels onto fewer ranks.
#pragma once

#include "comm/ownership.hpp"
#include "deflation/options.hpp"

namespace thalweg {

/// How many ranks own a row.
int active_ranks(const Communicator& ranks, const Ownership& ownership);

/// Gives the rows of each `factor` consecutive active ranks to one rank. Collective.
Ownership gathered_ownership(const Communicator& ranks, const Ownership& ownership, int factor, Placement placement);

}  // namespace thalweg
