// Owns an MPI communicator.
#pragma once

#include <mpi.h>

namespace thalweg {

/// A library's objects may outlive MPI, and must then leave its handles alone.
inline bool mpi_is_running() {
  int finalised = 0;
  MPI_Finalized(&finalised);
  return finalised == 0;
}

class OwnedComm {
 public:
  OwnedComm() = default;
  ~OwnedComm() {
    if (handle_ != MPI_COMM_NULL && mpi_is_running()) MPI_Comm_free(&handle_);
  }
  OwnedComm(const OwnedComm&) = delete;
  OwnedComm& operator=(const OwnedComm&) = delete;

  operator MPI_Comm() const { return handle_; }
  /// For the MPI call that makes the communicator.
  MPI_Comm* address() { return &handle_; }

 private:
  MPI_Comm handle_ = MPI_COMM_NULL;
};

}  // namespace thalweg
