// Memory that the ranks of a node share, and counters in it that they wait on.
//
// It is mapped directly, since freeing an MPI window waits for every rank and so hangs a job in which one has failed.
#pragma once

#include <mpi.h>

#include <atomic>
#include <vector>

#include "core/types.hpp"

namespace thalweg {

class SharedMemory {
 public:
  /// Collective over `node`. Each rank adds a zero-filled part of its own size.
  SharedMemory(MPI_Comm node, std::size_t own_bytes);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  [[nodiscard]] std::byte* part(int rank) const { return memory_ + starts_[rank]; }

 private:
  std::byte* memory_ = nullptr;
  std::vector<Offset> starts_;
};

/// Counters lie this far apart, so that no two share a pair of cache lines.
inline constexpr std::size_t counter_spacing = 128;

inline std::atomic_ref<Offset> counter_at(std::byte* place) {
  return std::atomic_ref<Offset>(*reinterpret_cast<Offset*>(place));
}

/// Lets MPI move other messages on, and another rank have this core.
void give_way(MPI_Comm ranks);

template <class Condition>
void wait_until(MPI_Comm ranks, const Condition& holds) {
  constexpr int spins = 4000;
  for (int spin = 0; spin < spins; ++spin)
    if (holds()) return;
  while (!holds()) give_way(ranks);
}

}  // namespace thalweg
