// MPICH on UCX has no setting to yield while it waits, and with more ranks than cores each message then costs a
// time slice. A test program's own definition of UCX's polling function comes before the library's.
#include <dlfcn.h>
#include <mpi.h>
#include <sched.h>

#ifdef MPICH
extern "C" [[gnu::visibility("default")]] unsigned ucp_worker_progress(void* worker) {
  static const auto poll = reinterpret_cast<unsigned (*)(void*)>(dlsym(RTLD_NEXT, "ucp_worker_progress"));
  const unsigned events = poll(worker);
  if (events == 0) sched_yield();
  return events;
}
#endif
