// How wide the CPU's packs are.
#pragma once

namespace thalweg {

#if defined(__AVX512F__)
inline constexpr int compiled_simd_bytes = 64;
#elif defined(__AVX__)
inline constexpr int compiled_simd_bytes = 32;
#else
inline constexpr int compiled_simd_bytes = 16;
#endif

// A build for any x86-64 processor carries each kernel twice more, for those that have AVX2 and AVX-512.
#if defined(__x86_64__) && !defined(__AVX__)
#define THALWEG_WIDER_TWINS
#endif

inline int simd_bytes() {
#ifdef THALWEG_WIDER_TWINS
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
    return 64;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return 32;
#endif
  return compiled_simd_bytes;
}

}  // namespace thalweg
