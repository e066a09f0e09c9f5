// What each thread of a GPU launch does. CUDA, HIP and the emulated device differ only in `Thread`.
#pragma once

#include "device/gpu/grid.hpp"
#include "device/gpu/thread_lanes.hpp"
#include "device/launch.hpp"
#include "device/row_pack.hpp"

#if defined(__CUDACC__) || defined(__HIP__)
#define THALWEG_ON_GPU __attribute__((device, always_inline)) inline
#define THALWEG_UNROLL _Pragma("unroll")
#else
#define THALWEG_ON_GPU inline
#define THALWEG_UNROLL
#endif

namespace thalweg {

/// Combines `Count` values of every thread in a fixed order: within warps, within blocks, then over blocks.
/// The first `Sums` add up and the rest keep their maximum.
template <int Sums, int Count, class Thread>
class GridReduction {
 public:
  static_assert(Count <= block_threads);

  THALWEG_ON_GPU explicit GridReduction(const Thread& thread)
      : thread_(thread), warp_totals_(thread.template shared<Count * most_warps>()) {}

  /// The block that finishes last adds up the blocks, so the result is there when the kernel ends.
  template <class Real>
  THALWEG_ON_GPU void run(const Real* partials, const GridRows& rows) const {
    THALWEG_UNROLL
    for (int slot = 0; slot < Count; ++slot) reduce_warp(slot, partials[slot]);
    double total = block_total();
    const int own_slot = thread_.index();
    if (thread_.blocks() > 1) {
      if (own_slot < Count) {
        rows.block_totals[own_slot * thread_.blocks() + thread_.block()] = total;
        thread_.fence();
      }
      thread_.barrier();
      if (!thread_.barrier_any(own_slot == 0 && thread_.arrives_last(rows.finished_blocks))) return;
      total = grid_total(rows.block_totals);
    }
    if (own_slot < Count)
      rows.results[own_slot] = rows.accumulate ? combined(own_slot, rows.results[own_slot], total) : total;
  }

 private:
  static constexpr int most_warps = block_threads / 32;

  THALWEG_ON_GPU static double combined(int slot, double total, double value) {
    return slot < Sums ? total + value : pack::max(value, total);
  }

  THALWEG_ON_GPU void reduce_warp(int slot, double value) const {
    for (int distance = thread_.warp_size() / 2; distance > 0; distance /= 2)
      value = combined(slot, value, thread_.shuffle_down(value, distance));
    if (thread_.index() % thread_.warp_size() == 0)
      warp_totals_[slot * most_warps + thread_.index() / thread_.warp_size()] = value;
  }

  /// Thread k gets the total of slot k.
  [[nodiscard]] THALWEG_ON_GPU double block_total() const {
    thread_.barrier();
    const int slot = thread_.index();
    double total = 0;
    if (slot < Count)
      for (int warp = 0; warp < block_threads / thread_.warp_size(); ++warp)
        total = combined(slot, total, warp_totals_[slot * most_warps + warp]);
    return total;
  }

  /// Volatile, because other blocks wrote the totals behind this block's cache.
  THALWEG_ON_GPU double grid_total(const volatile double* block_totals) const {
    for (int slot = 0; slot < Count; ++slot) {
      double total = 0;
      for (int block = thread_.index(); block < thread_.blocks(); block += block_threads)
        total = combined(slot, total, block_totals[slot * thread_.blocks() + block]);
      reduce_warp(slot, total);
    }
    return block_total();
  }

  const Thread& thread_;
  double* warp_totals_;
};

/// A kernel with reductions gets only as many blocks as the device holds at once, and they stride over the rows.
template <class Kernel, class Thread>
THALWEG_ON_GPU void run_thread(const Thread& thread, const GridRows& rows, const Kernel& kernel) {
  using Traits = KernelTraits<Kernel>;
  using Lanes = ThreadLanes<typename Traits::Scalar>;
  typename Lanes::Real partials[Traits::reductions + 1] = {};
  // Unsigned, so that a stride past the largest Index does not overflow.
  auto row = static_cast<unsigned>(rows.first) + static_cast<unsigned>(thread.block()) * block_threads + thread.index();
  for (; row < static_cast<unsigned>(rows.last); row += thread.blocks() * block_threads) {
    kernel(RowPack<Lanes>(static_cast<Index>(row), 1, partials));
    if constexpr (Traits::reductions == 0) break;
  }
  if constexpr (Traits::reductions > 0)
    GridReduction<Traits::sums, Traits::reductions, Thread>(thread).run(partials, rows);
}

/// The address that a vendor's runtime launches. Only that vendor's compiler sees the definition.
template <Backend Vendor, class Kernel>
const void* vendor_entry();

}  // namespace thalweg
