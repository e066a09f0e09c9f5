#include "comm/mpi_session.hpp"

#include <cstdlib>

#include "comm/options.hpp"
#include "comm/placement.hpp"

namespace thalweg {

MpiSession::MpiSession() {
  // Without mpirun, Open MPI 4 would start a daemon that only MPI_Comm_spawn needs.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  world_ = Communicator(MPI_COMM_WORLD);
  place_threads(world_.with({.node_aware = false}));
}

MpiSession::~MpiSession() {
  world_ = {};
  MPI_Finalize();
}

}  // namespace thalweg
