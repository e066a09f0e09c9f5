// A kernel with its type erased, so that executors are plain classes.
#pragma once

#include <string>

#include "device/view.hpp"

namespace thalweg {

struct RowRange {
  RowRange(Index count) : first(0), last(count) {}
  RowRange(Index aligned_first, Index end) : first(aligned_first), last(end) {}
  Index first, last;
};

/// Where a launch leaves its sums, then its maxima, in the executor's memory.
struct Reduction {
  View<double> results;
  bool accumulate = false;  ///< Combine with what is there.
};

struct KernelCode {
  const char* mangled_name;
  std::size_t bytes;
  int reductions;
  void (*run_on_cpu)(const void* kernel, RowRange rows, Reduction reduction);
  /// Zeroes the gaps between members, so that equal kernels have equal bytes.
  void (*clear_padding)(void* kernel);
  /// What each GPU runtime launches; null where that back end is not built.
  const void *emulated, *cuda, *hip;

  /// The type as the source spells it.
  [[nodiscard]] std::string name() const;
};

}  // namespace thalweg
