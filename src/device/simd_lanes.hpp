// Memory access for a pack of rows in one SIMD register.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "core/bfloat16.hpp"
#include "core/vec3.hpp"
#include "device/simd_moves.hpp"
#include "device/single_vector.hpp"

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
    return widen<float>(__builtin_bit_cast(Pack<float>, convert<Index>(halves, lanes) << 16));
  }

  template <class T>
  THALWEG_KERNEL static Vec3<Real> load(const Vec3<T>* from) {
    const T* numbers = &from->x;
    const Real a = load(numbers), b = load(numbers + width), c = load(numbers + 2 * width);
    return {every_third<0>(a, b, c, lanes), every_third<1>(a, b, c, lanes), every_third<2>(a, b, c, lanes)};
  }

  THALWEG_KERNEL static Vec3<Real> load(const SingleVector* from) {
    typename SimdOf<float, 2 * width>::Type low, high;
    std::memcpy(&low, from, sizeof(low));
    std::memcpy(&high, from + width / 2, sizeof(high));
    return {every_fourth<0>(low, high, lanes), every_fourth<1>(low, high, lanes), every_fourth<2>(low, high, lanes)};
  }

  THALWEG_KERNEL static bool any(const std::uint8_t* flags) {
    std::uint64_t words[2] = {};
    std::memcpy(words, flags, width);
    return (words[0] | words[1]) != 0;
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

  THALWEG_KERNEL static void store(SingleVector* to, const Vec3<Real>& values) {
    const auto single = [](Real axis) { return __builtin_convertvector(axis, Pack<float>); };
    const auto xy = joined(single(values.x), single(values.y), two_packs);
    const auto zz = joined(single(values.z), single(values.z), two_packs);
    const auto low = in_fours<0>(xy, zz, two_packs), high = in_fours<width / 2>(xy, zz, two_packs);
    std::memcpy(to, &low, sizeof(low));
    std::memcpy(to + width / 2, &high, sizeof(high));
  }

  THALWEG_KERNEL static void overwrite(float* to, Real values) {
    if constexpr (spells_out_moves && sizeof(Real) > 16) {
      store_past_cache(to, __builtin_convertvector(values, Pack<float>));
    } else {
      store(to, values);
    }
  }

  /// `at` is a pack of indices, or points at consecutive ones.
  template <class T, class At>
  THALWEG_KERNEL static auto gather(const T* from, const At& at) {
    return widen<T>(assemble<T, width>([&](int lane) { return from[at[lane]]; }));
  }

  /// Reads one number past each vector, which an Array has to spare.
  template <class T, class At>
  THALWEG_KERNEL static Vec3<Real> gather(const Vec3<T>* from, const At& at) {
    return gather_vectors<T>(from, at);
  }
  template <class At>
  THALWEG_KERNEL static Vec3<Real> gather(const SingleVector* from, const At& at) {
    return gather_vectors<float>(from, at);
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
  static constexpr std::make_integer_sequence<int, 2 * width> two_packs{};

  template <class T, class Value>
  THALWEG_KERNEL static Pack<T> build(const Value& value) {
    return [&]<int... Lane>(Sequence<Lane...>) __attribute__((always_inline)) { return Pack<T>{value(Lane)...}; }
    (lanes);
  }

  /// GCC 12 widens a pack half by half, so it is given one of twice the length, whose upper half is then dropped.
  template <class To, class Values, int... Lane>
  THALWEG_KERNEL static Pack<To> convert(Values values, Sequence<Lane...> /*lanes*/) {
    if constexpr (sizeof(Values) >= sizeof(Pack<To>)) {
      return __builtin_convertvector(values, Pack<To>);
    } else {
      const auto doubled = __builtin_shufflevector(values, values, Lane..., (Lane * 0 - 1)...);
      const auto converted = __builtin_convertvector(doubled, typename SimdOf<To, 2 * width>::Type);
      return __builtin_shufflevector(converted, converted, Lane...);
    }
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
      return convert<Scalar>(convert<Index>(values, lanes), lanes);
    } else {
      return convert<Scalar>(values, lanes);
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

  template <int Axis, class Half, int... Lane>
  THALWEG_KERNEL static Real every_fourth(Half low, Half high, Sequence<Lane...> /*lanes*/) {
    return widen<float>(__builtin_shufflevector(low, high, (4 * Lane + Axis)...));
  }

  template <int First, class Half, int... Lane>
  THALWEG_KERNEL static Half in_fours(Half xy, Half zz, Sequence<Lane...> /*lanes*/) {
    return __builtin_shufflevector(xy, zz, (Lane % 4 * width + First + Lane / 4)...);
  }

  /// Loads bound a gather, so this makes one, of four numbers, for each lane, and transposes them four by four.
  template <class T, class Record, class At>
  THALWEG_KERNEL static Vec3<Real> gather_vectors(const Record* from, const At& at) {
    if constexpr (width < 4) {
      const Record a = from[at[0]], b = from[at[1]];
      return {Real{a.x, b.x}, Real{a.y, b.y}, Real{a.z, b.z}};
    } else {
      const auto fours = [&](int first) { return records<T, width / 4>(from, at, first); };
      const Pack<T> a = fours(0), b = fours(1), c = fours(2), d = fours(3);
      // Each type takes the first step that stays within 16 bytes, where shuffles are cheapest.
      if constexpr (sizeof(T) == sizeof(float)) {
        const Pack<T> xy_low = mix<0, 4, 1, 5>(a, b, lanes), xy_high = mix<0, 4, 1, 5>(c, d, lanes);
        return {widen<T>(mix<0, 1, 4, 5>(xy_low, xy_high, lanes)), widen<T>(mix<2, 3, 6, 7>(xy_low, xy_high, lanes)),
                widen<T>(mix<0, 1, 4, 5>(mix<2, 6, 3, 7>(a, b, lanes), mix<2, 6, 3, 7>(c, d, lanes), lanes))};
      } else {
        const Pack<T> xz_low = mix<0, 4, 2, 6>(a, b, lanes), xz_high = mix<0, 4, 2, 6>(c, d, lanes);
        return {mix<0, 1, 4, 5>(xz_low, xz_high, lanes),
                mix<0, 1, 4, 5>(mix<1, 5, 3, 7>(a, b, lanes), mix<1, 5, 3, 7>(c, d, lanes), lanes),
                mix<2, 3, 6, 7>(xz_low, xz_high, lanes)};
      }
    }
  }

  /// Four numbers for every fourth lane from `first` on, side by side.
  template <class T, int Count, class Record, class At>
  THALWEG_KERNEL static auto records(const Record* from, const At& at, int first) {
    if constexpr (Count == 1) {
      typename SimdOf<T, 4>::Type record;
      std::memcpy(&record, from + at[first], sizeof(record));
      return record;
    } else if constexpr (Count == 2 && spells_out_moves) {
      return with_upper_half<typename SimdOf<T, 8>::Type>(records<T, 1>(from, at, first), from + at[first + 4]);
    } else {
      return joined(records<T, Count / 2>(from, at, first), records<T, Count / 2>(from, at, first + 2 * Count),
                    std::make_integer_sequence<int, 4 * Count>{});
    }
  }

  /// The same shuffle in each group of four lanes; 4 to 7 name those of `b`.
  template <int... Source, class Values, int... Lane>
  THALWEG_KERNEL static Values mix(Values a, Values b, Sequence<Lane...> /*lanes*/) {
    constexpr int source[] = {Source...};
    return __builtin_shufflevector(a, b, (Lane / 4 * 4 + source[Lane % 4] % 4 + source[Lane % 4] / 4 * width)...);
  }

  template <class Half, int... Lane>
  THALWEG_KERNEL static auto joined(Half low, Half high, Sequence<Lane...> /*lanes*/) {
    return __builtin_shufflevector(low, high, Lane...);
  }
};

}  // namespace thalweg
