// One thread of the emulated device, as block code sees it.
#pragma once

#include "device/gpu/grid.hpp"

namespace thalweg {

class FiberBlock;

class EmulatedThread {
 public:
  /// `fibers` is null for kernels whose threads never meet.
  EmulatedThread(int index, int block, int blocks, int warp_size, FiberBlock* fibers)
      : index_(index), block_(block), blocks_(blocks), warp_size_(warp_size), fibers_(fibers) {}

  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] int block() const { return block_; }
  [[nodiscard]] int blocks() const { return blocks_; }
  [[nodiscard]] int warp_size() const { return warp_size_; }

  template <int Count>
  [[nodiscard]] double* shared() const {
    return shared_memory(Count);
  }
  [[nodiscard]] double shuffle_down(double value, int distance) const;
  [[nodiscard]] bool barrier_any(bool value) const;
  void barrier() const { static_cast<void>(barrier_any(false)); }
  void fence() const {}
  bool arrives_last(unsigned* count) const {
    *count = (*count + 1) % blocks_;
    return *count == 0;
  }

 private:
  [[nodiscard]] double* shared_memory(int count) const;

  int index_, block_, blocks_, warp_size_;
  FiberBlock* fibers_;
};

using EmulatedEntry = void (*)(const EmulatedThread& thread, const GridRows& rows, const void* kernel);

}  // namespace thalweg
