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

// A build for any x86-64 processor carries each kernel again for AVX2 and, with THALWEG_AVX512_TWIN, AVX-512.
// All of a twin must be inlined, so a build that inlines nothing has none.
#if defined(__x86_64__) && !defined(__AVX__) && !defined(__NO_INLINE__)
#define THALWEG_WIDER_TWINS
#endif

inline int simd_bytes() {
#if defined(THALWEG_WIDER_TWINS) && defined(THALWEG_AVX512_TWIN)
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
    return 64;
#endif
#ifdef THALWEG_WIDER_TWINS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return 32;
#endif
  return compiled_simd_bytes;
}

}  // namespace thalweg
