#include "comm/mpi_session.hpp"

#include <cstdlib>

#include "comm/options.hpp"
#include "comm/thread_placement.hpp"
#include "core/environment.hpp"

namespace thalweg {

MpiSession::MpiSession() {
  // Without mpirun, Open MPI 4 would start a daemon that only MPI_Comm_spawn needs.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  const bool multiple = switch_from_environment("THALWEG_MPI_THREAD_MULTIPLE").value_or(false);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, multiple ? MPI_THREAD_MULTIPLE : MPI_THREAD_FUNNELED, &provided);
  world_ = Communicator(MPI_COMM_WORLD);
  place_threads(world_.with({.node_aware = false}));
}

MpiSession::~MpiSession() {
  world_ = {};
  MPI_Finalize();
}

bool any_thread_may_call_mpi() {
  int provided = 0;
  MPI_Query_thread(&provided);
  return provided == MPI_THREAD_MULTIPLE;
}

}  // namespace thalweg
