// A sum over ranks that travels while the caller works on.
#pragma once

#include "comm/communicator.hpp"

namespace thalweg {

class PendingSum {
 public:
  /// `values` must be left alone until wait() returns; they then hold the sums.
  PendingSum(const Communicator& ranks, std::span<double> values) {
    if (ranks.size() > 1)
      MPI_Iallreduce(MPI_IN_PLACE, values.data(), narrow<int>(values.size()), MPI_DOUBLE, MPI_SUM, ranks.handle(),
                     &request_);
  }

  void wait() {
    if (request_ != MPI_REQUEST_NULL) MPI_Wait(&request_, MPI_STATUS_IGNORE);
  }

 private:
  MPI_Request request_ = MPI_REQUEST_NULL;
};

}  // namespace thalweg
