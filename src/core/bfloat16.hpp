// The top half of a float: its range, with 8 bits of precision. For storage only.
#pragma once

#include "core/types.hpp"

namespace thalweg {

class Bfloat16 {
 public:
  Bfloat16() = default;
  explicit Bfloat16(float value) : bits_((__builtin_bit_cast(std::uint32_t, value) + 0x8000U) >> 16U) {}

  THALWEG_KERNEL operator float() const {
    const std::uint32_t bits = std::uint32_t{bits_} << 16U;
    float value = 0;
    __builtin_memcpy(&value, &bits, sizeof(value));
    return value;
  }

 private:
  std::uint16_t bits_;
};

}  // namespace thalweg
