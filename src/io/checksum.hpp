// A checksum that ranks can compute in parts.
#pragma once

#include <fmt/core.h>

#include <bit>
#include <span>
#include <string>

#include "core/random.hpp"

namespace thalweg {

/// The part due to `values`, which stand from position `first` of a longer array. The parts add up, modulo 2^64.
/// Since scramble() is one-to-one, a change to any one value changes the sum.
template <class T>
std::uint64_t checksum_part(std::span<const T> values, std::uint64_t first) {
  std::uint64_t sum = 0;
  for (const T value : values) sum += scramble(scramble(first++) ^ std::bit_cast<std::uint64_t>(value));
  return sum;
}

inline std::string hexadecimal(std::uint64_t checksum) { return fmt::format("{:016x}", checksum); }

}  // namespace thalweg
