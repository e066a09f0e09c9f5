// Two moves that GCC makes only if told to. They need AVX, which is there whenever the packs are so wide.
#pragma once

#include "core/types.hpp"

namespace thalweg {

#if defined(__x86_64__) && !defined(__clang__)
inline constexpr bool spells_out_moves = true;
#else
inline constexpr bool spells_out_moves = false;
#endif

/// `low`, followed by as many bytes from `high`.
template <class Whole, class Half>
THALWEG_KERNEL Whole with_upper_half(Half low, const void* high) {
  const auto& bytes = *static_cast<const char(*)[sizeof(Half)]>(high);
  Whole whole;
  if constexpr (sizeof(Half) == 16) {
    asm("vinsertf128 $1, %2, %t1, %0" : "=x"(whole) : "x"(low), "m"(bytes));
  } else {
    asm("vinsertf64x4 $1, %2, %g1, %0" : "=v"(whole) : "v"(low), "m"(bytes));
  }
  return whole;
}

/// Does not read the cache line first. The atomics that end a parallel loop order it for other threads.
template <class Floats>
THALWEG_KERNEL void store_past_cache(float* to, Floats values) {
  asm("vmovntps %1, %0" : "=m"(*reinterpret_cast<float(*)[sizeof(Floats) / sizeof(float)]>(to)) : "v"(values));
}

}  // namespace thalweg
