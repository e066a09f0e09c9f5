// Starts MPI for a program and gives each rank its threads; stops MPI at the end.
#pragma once

#include "comm/communicator.hpp"

namespace thalweg {

class MpiSession {
 public:
  MpiSession();
  ~MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;

  [[nodiscard]] const Communicator& world() const { return world_; }

 private:
  Communicator world_;
};

/// True if THALWEG_MPI_THREAD_MULTIPLE is on and the MPI library can do it.
bool any_thread_may_call_mpi();

}  // namespace thalweg
