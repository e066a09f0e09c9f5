// Loops on host threads.
#pragma once

#include <algorithm>

#include "core/types.hpp"

namespace thalweg {

int thread_count();

/// Where the k-th of so many even `shares` of [0, count) starts.
template <class Count>
Count share_start(Count count, Offset k, Offset shares) {
  return static_cast<Count>(count * k / shares);
}

/// Calls task(context, first, last) once for each thread's contiguous share of [0, count).
/// If shares throw, the lowest one's exception is rethrown.
void share_among_threads(Offset count, void (*task)(const void*, Offset, Offset), const void* context);

/// Calls body(first, last) for each thread's share of [0, count). Up to `grain` items stay on one thread.
template <class Count, class Body>
void parallel_ranges(Count count, const Body& body, Offset grain = 2048) {
  if (static_cast<Offset>(count) <= grain) return body(Count{0}, count);
  const auto task = [](const void* context, Offset first, Offset last) {
    (*static_cast<const Body*>(context))(static_cast<Count>(first), static_cast<Count>(last));
  };
  share_among_threads(static_cast<Offset>(count), task, &body);
}

/// Calls body(i) for each i in [0, count).
template <class Count, class Body>
void parallel_for(Count count, const Body& body, Offset grain = 2048) {
  const auto range = [&](Count first, Count last) {
    for (Count i = first; i < last; ++i) body(i);
  };
  parallel_ranges(count, range, grain);
}

}  // namespace thalweg
