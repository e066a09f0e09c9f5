#include "bench/timing.hpp"

#include <cmath>

#include "core/thread_team.hpp"
#include "core/timer.hpp"

namespace thalweg {

double best_seconds(const Communicator& ranks, Executor& executor, int repeats, const std::function<void()>& work) {
  double best = HUGE_VAL;
  with_thread_team([&] {
    for (int repeat = 0; repeat < repeats; ++repeat) {
      executor.wait();
      ranks.barrier();
      const Stopwatch watch;
      work();
      executor.wait();
      best = std::min(best, ranks.max(watch.seconds()));
    }
  });
  return best;
}

}  // namespace thalweg
