// Starts MPI for a program, and stops it.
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

}  // namespace thalweg
