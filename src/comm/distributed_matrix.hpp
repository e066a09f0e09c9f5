// A sparse matrix whose rows are shared out among ranks.
#pragma once

#include "comm/halo_plan.hpp"
#include "core/csr.hpp"

namespace thalweg {

struct DistributedMatrix {
  Csr local;         ///< This rank's rows, with columns in the numbering of `columns`.
  HaloPlan columns;  ///< Of a square matrix, these are the rows too.
};

}  // namespace thalweg
