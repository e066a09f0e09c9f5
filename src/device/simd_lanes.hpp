// Memory access for a pack of rows in one SIMD register.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "core/bfloat16.hpp"
#include "core/vec3.hpp"

namespace thalweg {

template <class T, int Width>
struct SimdOf {
  using Type [[gnu::vector_size(sizeof(T) * Width)]] = T;
};

template <class Number, int Bytes>
struct SimdLanes {
  static constexpr int width = Bytes / sizeof(Number);
  template <class T>
  using Pack = typename SimdOf<T, width>::Type;
  using Scalar = Number;
  using Real = Pack<Scalar>;
  using Indices = Pack<Index>;

  THALWEG_KERNEL static Indices iota(Index first) {
    return build<Index>([&](int lane) { return first + lane; });
  }

  template <class T>
  THALWEG_KERNEL static auto load(const T* from) {
    Pack<T> values;
    std::memcpy(&values, from, sizeof(values));
    return widen<T>(values);
  }

  THALWEG_KERNEL static Real load(const Bfloat16* from) {
    Pack<std::uint16_t> halves;
    std::memcpy(&halves, from, sizeof(halves));
    return widen<float>(__builtin_bit_cast(Pack<float>, __builtin_convertvector(halves, Indices) << 16));
  }

  template <class T>
  THALWEG_KERNEL static Vec3<Real> load(const Vec3<T>* from) {
    const T* numbers = &from->x;
    const Real a = load(numbers), b = load(numbers + width), c = load(numbers + 2 * width);
    return {every_third<0>(a, b, c, lanes), every_third<1>(a, b, c, lanes), every_third<2>(a, b, c, lanes)};
  }

  template <class T, class Values>
  THALWEG_KERNEL static void store(T* to, const Values& values) {
    const auto converted = __builtin_convertvector(values, Pack<T>);
    std::memcpy(to, &converted, sizeof(converted));
  }

  template <class T>
  THALWEG_KERNEL static void store(Vec3<T>* to, const Vec3<Real>& values) {
    T* numbers = &to->x;
    store(numbers, interleaved<0>(values, lanes));
    store(numbers + width, interleaved<width>(values, lanes));
    store(numbers + 2 * width, interleaved<2 * width>(values, lanes));
  }

  /// `at` is a pack of indices, or points at consecutive ones.
  template <class T, class At>
  THALWEG_KERNEL static auto gather(const T* from, const At& at) {
    return widen<T>(assemble<T, width>([&](int lane) { return from[at[lane]]; }));
  }

  /// Loads x and y of a row together, which takes a third fewer loads than a gather for each axis.
  template <class T, class At>
  THALWEG_KERNEL static Vec3<Real> gather(const Vec3<T>* from, const At& at) {
    const auto even = planar_parts<width / 2>(from, at, 0), odd = planar_parts<width / 2>(from, at, 1);
    return {widen<T>(axis_of<0>(even, odd, lanes)), widen<T>(axis_of<1>(even, odd, lanes)),
            widen<T>(assemble<T, width>([&](int lane) { return from[at[lane]].z; }))};
  }

  template <class T, class Values>
  THALWEG_KERNEL static void scatter(T* to, const Indices& at, const Values& values, int count) {
    T unpacked[width];
    store(unpacked, values);
    for (int lane = 0; lane < count; ++lane) to[at[lane]] = unpacked[lane];
  }

 private:
  template <int... Lane>
  using Sequence = std::integer_sequence<int, Lane...>;
  static constexpr std::make_integer_sequence<int, width> lanes{};

  template <class T, class Value>
  THALWEG_KERNEL static Pack<T> build(const Value& value) {
    return [&]<int... Lane>(Sequence<Lane...>) __attribute__((always_inline)) { return Pack<T>{value(Lane)...}; }
    (lanes);
  }

  /// Like build(), but 16 bytes at a time. Given all lanes at once, GCC loads every index first and spills them.
  template <class T, int Count, class Value>
  THALWEG_KERNEL static auto assemble(const Value& value, int first = 0) {
    if constexpr (Count * sizeof(T) <= 16) {
      return [&]<int... Lane>(Sequence<Lane...>) __attribute__((always_inline)) {
        return typename SimdOf<T, Count>::Type{value(first + Lane)...};
      }
      (std::make_integer_sequence<int, Count>{});
    } else {
      const auto low = assemble<T, Count / 2>(value, first);
      return joined(low, assemble<T, Count / 2>(value, first + Count / 2), std::make_integer_sequence<int, Count>{});
    }
  }

  /// Indices stay integers; every other type becomes Real. Short integers convert fastest by way of 32 bits.
  template <class T>
  THALWEG_KERNEL static auto widen(Pack<T> values) {
    if constexpr (std::is_same_v<T, Index>) {
      return values;
    } else if constexpr (std::is_integral_v<T>) {
      return __builtin_convertvector(__builtin_convertvector(values, Indices), Real);
    } else {
      return __builtin_convertvector(values, Real);
    }
  }

  template <int Axis, int... Lane>
  THALWEG_KERNEL static Real every_third(Real a, Real b, Real c, Sequence<Lane...> /*lanes*/) {
    const Real head = __builtin_shufflevector(a, b, (3 * Lane + Axis) % (2 * width)...);
    return __builtin_shufflevector(head, c, (3 * Lane + Axis < 2 * width ? Lane : 3 * Lane + Axis - width)...);
  }

  template <int First, int... Lane>
  THALWEG_KERNEL static Real interleaved(const Vec3<Real>& v, Sequence<Lane...> /*lanes*/) {
    const Real planar =
        __builtin_shufflevector(v.x, v.y, (First + Lane) / 3 + ((First + Lane) % 3 == 1 ? width : 0)...);
    return __builtin_shufflevector(planar, v.z, ((First + Lane) % 3 == 2 ? width + (First + Lane) / 3 : Lane)...);
  }

  /// (x, y) of every second lane from `first` on, side by side.
  template <int Count, class T, class At>
  THALWEG_KERNEL static auto planar_parts(const Vec3<T>* from, const At& at, int first) {
    if constexpr (Count == 1) {
      typename SimdOf<T, 2>::Type part;
      std::memcpy(&part, from + at[first], sizeof(part));
      return part;
    } else {
      return joined(planar_parts<Count / 2>(from, at, first), planar_parts<Count / 2>(from, at, first + Count),
                    std::make_integer_sequence<int, 2 * Count>{});
    }
  }

  template <class Half, int... Lane>
  THALWEG_KERNEL static auto joined(Half low, Half high, Sequence<Lane...> /*lanes*/) {
    return __builtin_shufflevector(low, high, Lane...);
  }

  template <int Axis, class Parts, int... Lane>
  THALWEG_KERNEL static Parts axis_of(Parts even, Parts odd, Sequence<Lane...> /*lanes*/) {
    return __builtin_shufflevector(even, odd, (Lane / 2 * 2 + Axis + Lane % 2 * width)...);
  }
};

}  // namespace thalweg
