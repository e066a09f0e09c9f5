// What a kernel is handed: as many consecutive rows as `Lanes` holds at once.
#pragma once

#include "core/vec3.hpp"
#include "device/pack_math.hpp"
#include "device/pair_graph.hpp"

namespace thalweg {

/// Slices on a GPU have 32 rows.
inline constexpr int gpu_log_height = 5;

// A GPU compiler unrolls the loop over pairs, and so keeps several loads in flight, only if it can count the turns.
template <class Lanes>
THALWEG_KERNEL int log_height_of(const PairGraph& graph) {
  return Lanes::width == 1 ? gpu_log_height : graph.log_height;
}

template <std::size_t Bytes>
THALWEG_KERNEL void prefetch_lines(const void* from, std::size_t bytes_ahead = 0) {
  for (std::size_t line = 0; line < Bytes; line += cache_line)
    __builtin_prefetch(static_cast<const char*>(from) + bytes_ahead + line);
}

/// Gathers fill a CPU's window, so it would not look far enough ahead in an array by itself.
template <class Lanes, std::size_t BytesAhead, class T>
THALWEG_KERNEL T* stream(T* values) {
  if constexpr (Lanes::width > 1) prefetch_lines<Lanes::width * sizeof(T)>(values, BytesAhead);
  return values;
}

/// The k-th entry of each row of a pack.
template <class Lanes>
class PairPack {
 public:
  THALWEG_KERNEL PairPack(const PairGraph& graph, Index row) {
    const int log_height = log_height_of<Lanes>(graph);
    step_ = Index{1} << log_height;
    const Index index = row >> log_height;
    const Index lane = row & (step_ - 1);
    const Slice slice = graph.slices[index];
    slot_ = (Offset{slice.first} << log_height) + lane;
    end_ = Offset{graph.slices[index + 1].first} << log_height;
    left_ = graph.slices[index + 1].first - slice.first;
    base_ = slice.base;
    near_ = graph.near_columns.data;
    wide_ = slice.first_wide < 0 ? nullptr : graph.wide_columns.data;
    slot_to_wide_ = Offset{slice.first_wide - slice.first} * step_;
    if constexpr (Lanes::width > 1) {
      hint_ = stream<Lanes, 1024>(graph.hints.data + slice.first);
      hint_part_ =
          lane > 0 ? Lanes::hint_span : 0;  // Two packs of doubles share a slice made for floats, and its hints.
    }
  }

  /// A coefficient of this pair. See SlicedEll::slots_to_skip for arrays that have `skipped` some slices.
  template <class T>
  THALWEG_KERNEL auto load(View<T> coefficients, Offset skipped = 0) const {
    return Lanes::load(stream<Lanes, 2048>(coefficients.data + (slot_ - skipped)));
  }
  /// The same, in a loop that reads no other coefficient. That passes through the array faster, so looks further ahead.
  template <class T>
  THALWEG_KERNEL auto load_sole(View<T> coefficients) const {
    return Lanes::load(stream<Lanes, 1024 * sizeof(T)>(coefficients.data + slot_));
  }
  template <class T>
  THALWEG_KERNEL Vec3<typename Lanes::Real> load(const Vec3<View<T>>& coefficients, Offset skipped = 0) const {
    return {load(coefficients.x, skipped), load(coefficients.y, skipped), load(coefficients.z, skipped)};
  }
  template <class T>
  THALWEG_KERNEL void store(View<T> coefficients, typename Lanes::Real value) const {
    Lanes::store(coefficients.data + slot_, value);
  }
  /// The same, for an array that the kernel does not read.
  THALWEG_KERNEL void overwrite(View<float> coefficients, typename Lanes::Real value) const {
    Lanes::overwrite(coefficients.data + slot_, value);
  }

  /// A field's value at the other end of this pair.
  template <class T>
  THALWEG_KERNEL auto gather(View<T> field) const {
    if constexpr (Lanes::width == 1) {
      return Lanes::gather(field.data, base_ + (wide_ != nullptr ? wide_[slot_ + slot_to_wide_] : Index{near_[slot_]}));
    } else {
      prefetch_lines<Lanes::hint_span * sizeof(T)>(field.data + hint_part_ + *hint_);
      if (wide_ == nullptr) [[likely]]
        return Lanes::gather(field.data + base_, stream<Lanes, 2048>(near_ + slot_));
      const auto values = Lanes::gather(field.data + base_, wide_ + (slot_ + slot_to_wide_));
      asm volatile("");  // Keeps GCC from merging the two gathers, which would leave it short of registers.
      return values;
    }
  }

  // The pair is its own range and iterator.
  struct End {};
  [[nodiscard]] THALWEG_KERNEL PairPack begin() const { return *this; }
  [[nodiscard]] THALWEG_KERNEL End end() const { return {}; }
  THALWEG_KERNEL bool operator!=(End /*end*/) const { return Lanes::width == 1 ? left_ > 0 : slot_ < end_; }
  THALWEG_KERNEL const PairPack& operator*() const { return *this; }
  THALWEG_KERNEL void operator++() {
    slot_ += step_;
    --left_;
    if constexpr (Lanes::width > 1) ++hint_;
  }

 private:
  Offset slot_, end_, slot_to_wide_;
  Index left_, step_, base_, hint_part_ = 0;
  const std::uint16_t* near_;
  const Index *wide_, *hint_ = nullptr;
};

/// Loads give Real whatever is stored (Vec3<Real> or Interleaved for vectors), but Index stays an integer pack.
/// Lanes past the end of the launch compute on spare data, and neither store nor count in reductions.
template <class Lanes>
class RowPack {
 public:
  using Scalar = typename Lanes::Scalar;
  using Real = typename Lanes::Real;
  using Indices = typename Lanes::Indices;

  THALWEG_KERNEL RowPack(Index first, int count, Real* partials) : first_(first), count_(count), partials_(partials) {}

  /// The row numbers.
  [[nodiscard]] THALWEG_KERNEL Indices index() const { return Lanes::iota(first_); }
  [[nodiscard]] THALWEG_KERNEL static Real real(double value) { return static_cast<Scalar>(value) - Real{}; }
  [[nodiscard]] THALWEG_KERNEL PairPack<Lanes> pairs(const PairGraph& graph) const { return {graph, first_}; }
  [[nodiscard]] THALWEG_KERNEL Index slice(const PairGraph& graph) const {
    return first_ >> log_height_of<Lanes>(graph);
  }

  template <class T>
  THALWEG_KERNEL auto load(View<T> field) const {
    return Lanes::load(own(field));
  }

  /// Whether any row's flag is not zero: for skipping work that would change nothing.
  [[nodiscard]] THALWEG_KERNEL bool any(View<const std::uint8_t> flags) const {
    return Lanes::any(flags.data + first_);
  }

  template <class T, class Values>
  THALWEG_KERNEL void store(View<T> field, const Values& values) const {
    if (is_full()) return Lanes::store(own(field), values);
    scatter(field, index(), values);
  }

  template <class T>
  THALWEG_KERNEL auto gather(View<T> field, Indices at) const {
    if (!is_full()) at = Lanes::iota(0) < count_ ? at : Indices{};
    return Lanes::gather(field.data, at);
  }

  /// No two rows of a launch may name one place.
  template <class T, class Values>
  THALWEG_KERNEL void scatter(View<T> field, const Indices& at, const Values& values) const {
    Lanes::scatter(field.data, at, values, count_);
  }

  /// Slots [0, Kernel::sums) add up; the next Kernel::maxima keep the largest value that is not negative.
  THALWEG_KERNEL void sum(int slot, Real value) const { partials_[slot] += counted(value); }
  THALWEG_KERNEL void maximum(int slot, Real value) const {
    partials_[slot] = pack::max(counted(value), partials_[slot]);
  }

 private:
  /// The processor's own prefetcher keeps up with fields of narrower values.
  template <class T>
  [[nodiscard]] THALWEG_KERNEL T* own(View<T> field) const {
    if constexpr (sizeof(T) >= sizeof(Vector)) return stream<Lanes, 1024>(field.data + first_);
    return field.data + first_;
  }

  [[nodiscard]] THALWEG_KERNEL bool is_full() const { return Lanes::width == 1 || count_ == Lanes::width; }

  [[nodiscard]] THALWEG_KERNEL Real counted(Real value) const {
    if constexpr (Lanes::width > 1) {
      if (!is_full()) return __builtin_convertvector(Lanes::iota(0), Real) < real(count_) ? value : Real{};
    }
    return value;
  }

  Index first_;
  int count_;
  Real* partials_;
};

}  // namespace thalweg
