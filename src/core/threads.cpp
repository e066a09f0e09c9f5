#include "core/threads.hpp"

#include <omp.h>

#include <atomic>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/thread_team.hpp"
#include "core/timer.hpp"

namespace thalweg {
namespace {

/// A loop to share out, and the failure of the lowest thread, so that the message does not depend on timing.
class SharedLoop {
 public:
  SharedLoop(Offset count, void (*task)(const void*, Offset, Offset), const void* context)
      : count_(count), task_(task), context_(context) {}

  void run_share(int thread, int threads) noexcept {
    try {
      task_(context_, share_start(count_, thread, threads), share_start(count_, thread + 1, threads));
    } catch (...) {
      static std::mutex guard;
      const std::lock_guard lock(guard);
      if (failure_ && failed_thread_ < thread) return;
      failed_thread_ = thread;
      failure_ = std::current_exception();
    }
  }
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  Offset count_;
  void (*task_)(const void*, Offset, Offset);
  const void* context_;
  std::exception_ptr failure_;
  int failed_thread_ = 0;
};

/// A count that threads wait on. They spin first, since the next loop is seldom more than microseconds away.
class alignas(128) Count {
 public:
  void raise() {
    value_.fetch_add(1);
    if (sleepers_.load() > 0) value_.notify_all();
  }
  /// Whether the count reaches `wanted` within a few microseconds.
  [[nodiscard]] bool soon_reaches(unsigned wanted) const {
    constexpr int spins = 4000;
    for (int spin = 0; spin < spins; ++spin)
      if (reaches(value_.load(std::memory_order_acquire), wanted)) return true;
    return false;
  }
  /// Returns the count, which may have gone past `wanted`.
  unsigned wait_for(unsigned wanted) {
    constexpr double seconds_before_sleep = 2e-3;
    if (soon_reaches(wanted)) return value_;
    for (const Stopwatch watch; watch.seconds() < seconds_before_sleep; std::this_thread::yield())
      if (soon_reaches(wanted)) return value_;
    ++sleepers_;
    for (unsigned seen = value_; !reaches(seen, wanted); seen = value_) value_.wait(seen);
    --sleepers_;
    return value_;
  }

 private:
  /// Counts wrap around.
  static bool reaches(unsigned count, unsigned wanted) { return static_cast<int>(count - wanted) >= 0; }

  std::atomic<unsigned> value_ = 0, sleepers_ = 0;
};

/// The threads of one parallel region, to which the first hands loop after loop. It takes over the shares that no
/// thread has begun when its own is done, and so seldom waits for a thread that has lost its core to another program.
class Team {
 public:
  explicit Team(int most_threads) : claims_(most_threads) {}

  void serve(int thread, int threads) {
    for (unsigned round = 0; round = started_.wait_for(round + 1), !dismissed_;) take_share(round, thread, threads);
  }
  void run(SharedLoop& loop, int threads) {
    loop_ = &loop;
    ++round_;
    started_.raise();
    loop.run_share(0, threads);
    if (finished_.soon_reaches(shares_ += threads - 1)) return;
    for (int thread = 1; thread < threads; ++thread) take_share(round_, thread, threads);
    finished_.wait_for(shares_);
  }
  void dismiss() {
    dismissed_ = true;
    started_.raise();
  }

 private:
  struct alignas(128) Claim {
    std::atomic<unsigned> last_round = 0;
  };

  void take_share(unsigned round, int thread, int threads) {
    std::atomic<unsigned>& claimed = claims_[thread].last_round;
    unsigned before = round - 1;
    if (claimed != before || !claimed.compare_exchange_strong(before, round)) return;
    loop_->run_share(thread, threads);
    finished_.raise();
  }

  Count started_, finished_;
  std::vector<Claim> claims_;
  SharedLoop* loop_ = nullptr;
  std::atomic<bool> dismissed_ = false;
  unsigned round_ = 0, shares_ = 0;
};

/// Set on the first thread of a team, while that is between loops.
thread_local Team* idle_team = nullptr;

bool threads_may_spin() {
  const char* const policy = std::getenv("OMP_WAIT_POLICY");
  return policy == nullptr || (policy[0] != 'p' && policy[0] != 'P');
}

}  // namespace

int thread_count() { return omp_get_max_threads(); }

void share_among_threads(Offset count, void (*task)(const void*, Offset, Offset), const void* context) {
  if (thread_count() == 1) return task(context, 0, count);
  SharedLoop loop(count, task, context);
  if (Team* const team = std::exchange(idle_team, nullptr)) {
    team->run(loop, omp_get_num_threads());
    idle_team = team;
  } else {
#pragma omp parallel
    loop.run_share(omp_get_thread_num(), omp_get_num_threads());
  }
  loop.rethrow_failure();
}

void keep_threads_during(void (*work)(const void*), const void* context) {
  if (thread_count() == 1 || omp_in_parallel() != 0 || !threads_may_spin()) return work(context);
  Team team(thread_count());
  std::exception_ptr failure;
#pragma omp parallel
  if (omp_get_thread_num() > 0) {
    team.serve(omp_get_thread_num(), omp_get_num_threads());
  } else {
    idle_team = &team;
    try {
      work(context);
    } catch (...) {
      failure = std::current_exception();
    }
    idle_team = nullptr;
    team.dismiss();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace thalweg
