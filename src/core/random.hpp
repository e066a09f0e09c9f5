// Random numbers that depend only on a key, so that they are the same on any rank or thread count.
#pragma once

#include <string_view>

#include "core/types.hpp"

namespace thalweg {

/// The SplitMix64 finaliser (Steele, Lea and Flood 2014).
THALWEG_KERNEL constexpr std::uint64_t scramble(std::uint64_t key) {
  key += 0x9e3779b97f4a7c15U;
  key = (key ^ (key >> 30U)) * 0xbf58476d1ce4e5b9U;
  key = (key ^ (key >> 27U)) * 0x94d049bb133111ebU;
  return key ^ (key >> 31U);
}

constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = 0) {
  for (const unsigned char letter : text) hash = scramble(hash + letter);
  return hash;
}

/// Uniform in [-1, 1).
THALWEG_KERNEL constexpr double signed_noise(std::uint64_t key) {
  return static_cast<double>(scramble(key) >> 11U) * 0x1p-52 - 1;
}

}  // namespace thalweg
