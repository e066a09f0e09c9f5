#include "device/emulated/grid.hpp"

#include <algorithm>
#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <limits>

#include "device/emulated/thread.hpp"

namespace thalweg {

/// The threads of a block as fibers. Each warp runs as far ahead as barriers let it, so a missing one shows.
class FiberBlock {
 public:
  explicit FiberBlock(int warp_size) : warp_size_(warp_size) {}

  void run(const std::function<void(int thread)>& body) {
    // The odd size spreads the tops of the stacks over the cache.
    thread_local boost::context::pooled_fixedsize_stack stacks((std::size_t{1} << 16) + 320);
    for (int index = 0; index < block_threads; ++index)
      threads_[index].fiber = Fiber(std::allocator_arg, stacks, [this, index, &body](Fiber&& scheduler) {
        threads_[index].scheduler = std::move(scheduler);
        body(index);
        return std::move(threads_[index].scheduler);
      });
    while (std::ranges::any_of(threads_, [](const Thread& thread) { return static_cast<bool>(thread.fiber); })) {
      for (int first = 0; first < block_threads; first += warp_size_)
        run_to_barrier(std::span(threads_).subspan(first, warp_size_));
      vote_result_ = std::exchange(vote_, false);
    }
  }

  double shuffle_down(int index, double value, int distance) {
    Thread& thread = threads_[index];
    // Two slots in turn, since a lane offers its next value before the others have read this one.
    const int turn = thread.shuffles++ % 2;
    thread.offered[turn] = value;
    yield(thread);
    return index % warp_size_ + distance < warp_size_ ? threads_[index + distance].offered[turn] : value;
  }

  bool barrier_any(int index, bool value) {
    vote_ = vote_ || value;
    threads_[index].at_barrier = true;
    yield(threads_[index]);
    return vote_result_;
  }

  double* shared_memory(int count) {
    shared_.resize(count, std::numeric_limits<double>::quiet_NaN());
    return shared_.data();
  }

 private:
  using Fiber = boost::context::fiber;
  struct Thread {
    Fiber fiber, scheduler;
    bool at_barrier = false;
    int shuffles = 0;
    std::array<double, 2> offered{};
  };

  static void yield(Thread& thread) { thread.scheduler = std::move(thread.scheduler).resume(); }

  static void run_to_barrier(std::span<Thread> warp) {
    for (Thread& thread : warp) thread.at_barrier = false;
    const auto can_run = [](const Thread& thread) { return thread.fiber && !thread.at_barrier; };
    while (std::ranges::any_of(warp, can_run))
      for (Thread& thread : warp)
        if (can_run(thread)) thread.fiber = std::move(thread.fiber).resume();
  }

  int warp_size_;
  std::array<Thread, block_threads> threads_;
  std::vector<double> shared_;
  bool vote_ = false, vote_result_ = false;
};

double EmulatedThread::shuffle_down(double value, int distance) const {
  return fibers_->shuffle_down(index_, value, distance);
}
bool EmulatedThread::barrier_any(bool value) const { return fibers_->barrier_any(index_, value); }
double* EmulatedThread::shared_memory(int count) const { return fibers_->shared_memory(count); }

void run_emulated_grid(const KernelLaunch& launch, int warp_size) {
  const auto entry = reinterpret_cast<EmulatedEntry>(const_cast<void*>(launch.code->emulated));
  for (int block = launch.blocks - 1; block >= 0; --block) {
    const auto run = [&](int thread, FiberBlock* fibers) {
      entry({thread, block, launch.blocks, warp_size, fibers}, launch.rows, launch.kernel.data());
    };
    if (launch.code->reductions == 0) {
      for (int thread = 0; thread < block_threads; ++thread) run(thread, nullptr);
    } else {
      FiberBlock fibers(warp_size);
      fibers.run([&](int thread) { run(thread, &fibers); });
    }
  }
}

}  // namespace thalweg
