#include <pthread.h>

#include <array>
#include <atomic>
#include <csignal>
#include <latch>
#include <set>

#include "core/thread_team.hpp"
#include "core/threads.hpp"
#include "support/environment.hpp"
#include "support/thread_count.hpp"
#include "support/world.hpp"

namespace thalweg {
namespace {

TEST(ThreadTeam, SharesEveryLoopAndPassesFailuresOn) {
  const test::Variable spinning("OMP_WAIT_POLICY", "active");
  const test::ThreadCount three(3);
  std::vector<int> visits(1000);
  const auto loops_then_a_failure = [&] {
    for (int round = 0; round < 50; ++round) {
      // Long enough for the others to fall asleep.
      if (round == 25) usleep(10'000);
      with_thread_team([&] { parallel_for(1000, [&](int k) { ++visits[k]; }, 1); });
    }
    parallel_for(
        1000,
        [](int k) {
          if (k >= 500) refuse("item {}", k);
        },
        1);
  };
  EXPECT_EQ(test::failure_of([&] { with_thread_team(loops_then_a_failure); }), "item 500");
  EXPECT_EQ(visits, std::vector<int>(1000, 50));
}

/// Ends only if each of the three shares has a thread of its own.
std::set<pthread_t> threads_that_meet() {
  std::array<pthread_t, 3> threads{};
  std::latch all_here(3);
  const auto meet = [&](int share) {
    threads[share] = pthread_self();
    all_here.arrive_and_wait();
  };
  parallel_for(3, meet, 1);
  return {threads.begin(), threads.end()};
}

std::atomic<int> held_threads = 0;
std::atomic<bool> released = false;

void hold_until_released(int /*signal*/) {
  ++held_threads;
  while (!released) usleep(100);
}

TEST(ThreadTeam, GoesOnWithoutThreadsThatHaveLostTheirCoresAndTakesThemBack) {
  const test::Variable spinning("OMP_WAIT_POLICY", "active");
  const test::ThreadCount three(3);
  const auto handler_before = std::signal(SIGUSR2, hold_until_released);
  std::vector<int> visits(1000);
  with_thread_team([&] {
    const std::set<pthread_t> threads = threads_that_meet();
    EXPECT_EQ(threads.size(), 3);
    for (const pthread_t thread : threads)
      if (thread != pthread_self()) pthread_kill(thread, SIGUSR2);
    while (held_threads < 2) usleep(100);
    for (int round = 0; round < 50; ++round) parallel_for(1000, [&](int k) { ++visits[k]; }, 1);
    released = true;
    EXPECT_EQ(threads_that_meet(), threads);
  });
  std::signal(SIGUSR2, handler_before);
  EXPECT_EQ(visits, std::vector<int>(1000, 50));
}

}  // namespace
}  // namespace thalweg
