// A three-vector of numbers, of SIMD packs or of views. In two dimensions z is zero.
#pragma once

#include "core/types.hpp"

namespace thalweg {

template <class T>
struct Vec3 {
  T x, y, z;

  THALWEG_KERNEL constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  THALWEG_KERNEL constexpr const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  THALWEG_KERNEL constexpr Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
  THALWEG_KERNEL constexpr Vec3& operator-=(const Vec3& b) { return *this = *this - b; }
};

using Vector = Vec3<double>;

template <class T>
THALWEG_KERNEL constexpr Vec3<T> operator+(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
THALWEG_KERNEL constexpr Vec3<T> operator-(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
THALWEG_KERNEL constexpr Vec3<T> operator-(const Vec3<T>& a) {
  return {-a.x, -a.y, -a.z};
}

template <class Factor, class T>
THALWEG_KERNEL constexpr auto operator*(const Factor& s, const Vec3<T>& a) -> Vec3<decltype(s * a.x)> {
  return {s * a.x, s * a.y, s * a.z};
}

template <class A, class B>
THALWEG_KERNEL constexpr auto dot(const Vec3<A>& a, const Vec3<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
THALWEG_KERNEL constexpr Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace thalweg
