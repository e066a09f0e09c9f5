// A loop on host threads whose shares take unequal times.
#pragma once

#include <atomic>
#include <vector>

#include "core/threads.hpp"

namespace thalweg {

/// Calls body(first, last) on ranges that cover [0, count). Each thread walks its usual share in blocks, and then helps
/// the next thread with what that has left. A share of a few blocks is left whole, since it stays in its core's cache.
template <class Body>
void balanced_ranges(Index count, Index block, const Body& body, Offset grain) {
  constexpr Index least_blocks = 4;
  const int threads = thread_count();
  if (threads == 1 || count / threads < least_blocks * block) return parallel_ranges(count, body, grain);
  struct alignas(2 * cache_line) Share {
    std::atomic<Index> next;
    Index last;
  };
  std::vector<Share> shares(threads);
  for (int thread = 0; thread < threads; ++thread) {
    shares[thread].next = share_start(count, thread, threads);
    shares[thread].last = share_start(count, thread + 1, threads);
  }
  const auto walk = [&](Share& share) {
    for (Index first = 0; (first = share.next.fetch_add(block, std::memory_order_relaxed)) < share.last;)
      body(first, std::min(share.last, first + block));
  };
  parallel_for(
      threads,
      [&](int thread) {
        walk(shares[thread]);
        walk(shares[(thread + 1) % threads]);
      },
      1);
}

}  // namespace thalweg
