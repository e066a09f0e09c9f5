#include "comm/shared_memory.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <numeric>

#include "core/error.hpp"

namespace thalweg {

SharedMemory::SharedMemory(MPI_Comm node, std::size_t own_bytes) {
  int rank = 0, size = 0;
  MPI_Comm_rank(node, &rank);
  MPI_Comm_size(node, &size);
  const Offset page = sysconf(_SC_PAGESIZE);
  const Offset own = divide_up(static_cast<Offset>(own_bytes) + 1, page) * page;
  starts_.resize(size + 1);
  MPI_Allgather(&own, 1, MPI_INT64_T, &starts_[1], 1, MPI_INT64_T, node);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  std::array<std::int64_t, 2> key = {getpid(), std::chrono::steady_clock::now().time_since_epoch().count()};
  const auto name = [&] { return fmt::format("/thalweg-{}-{}", key[0], key[1]); };
  int file = -1;
  if (rank == 0) file = shm_open(name().c_str(), O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
  const int error_in_creating = errno;
  MPI_Bcast(key.data(), 2, MPI_INT64_T, 0, node);
  if (rank != 0) file = shm_open(name().c_str(), O_RDWR, 0);
  // Each rank claims its own pages: they are then near its cores, and a full /dev/shm is an error, not a crash.
  int error = file >= 0 ? posix_fallocate(file, starts_[rank], own) : rank == 0 ? error_in_creating : errno;
  void* const mapped = mmap(nullptr, starts_.back(), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (error == 0 && mapped == MAP_FAILED) error = errno;
  if (file >= 0) close(file);
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_INT, MPI_MAX, node);
  if (rank == 0 && file >= 0) shm_unlink(name().c_str());
  if (error != 0) {
    if (mapped != MAP_FAILED) munmap(mapped, starts_.back());
    fail(ExitCode::other, "cannot share {} bytes through /dev/shm: {}; THALWEG_RANKS_PER_NODE=1 does without",
         starts_.back(), std::strerror(error));
  }
  memory_ = static_cast<std::byte*>(mapped);
}

SharedMemory::~SharedMemory() { munmap(memory_, starts_.back()); }

void give_way(MPI_Comm ranks) {
  int found = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, ranks, &found, MPI_STATUS_IGNORE);
  sched_yield();
}

}  // namespace thalweg
