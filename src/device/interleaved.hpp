// The SingleVectors of a pack of rows, in two registers just as they lie in memory.
//
// A float kernel that only adds and scales vectors gets these in place of a Vec3 of packs, and so transposes nothing.
#pragma once

#include "core/vec3.hpp"

namespace thalweg {

template <class Lanes>
struct Interleaved {
  using Real = typename Lanes::Real;
  using Half = typename Lanes::TwoPacks;
  Half low{}, high{};

  Interleaved() = default;
  THALWEG_KERNEL Interleaved(Half first, Half second) : low(first), high(second) {}
  THALWEG_KERNEL Interleaved(const Vec3<Real>& axes) : Interleaved(Lanes::interleave(axes)) {}
  [[nodiscard]] THALWEG_KERNEL Vec3<Real> by_axis() const { return Lanes::by_axis(*this); }

  THALWEG_KERNEL friend Interleaved operator+(const Interleaved& a, const Interleaved& b) {
    return {a.low + b.low, a.high + b.high};
  }
  THALWEG_KERNEL friend Interleaved operator-(const Interleaved& a, const Interleaved& b) {
    return {a.low - b.low, a.high - b.high};
  }
  THALWEG_KERNEL friend Interleaved operator*(Real factors, const Interleaved& a) {
    const Interleaved spread = Lanes::spread(factors);
    return {spread.low * a.low, spread.high * a.high};
  }
  THALWEG_KERNEL friend Interleaved operator*(float factor, const Interleaved& a) {
    return {factor * a.low, factor * a.high};
  }
  THALWEG_KERNEL Interleaved& operator+=(const Interleaved& b) { return *this = *this + b; }
};

}  // namespace thalweg
