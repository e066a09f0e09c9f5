// The k-th entry of each row of a pack.
#pragma once

#include "core/vec3.hpp"
#include "device/pair_graph.hpp"
#include "device/prefetch.hpp"

namespace thalweg {

template <class Lanes, class Lane>
class PairPack {
 public:
  using Scalar = typename Lanes::Scalar;
  static constexpr unsigned height = Lanes::template slice_height<Lane>;
  static_assert(height % Lanes::width == 0, "a float kernel on this pattern must declare on_slices_of_doubles");

  THALWEG_KERNEL PairPack(const PairGraph<Lane>& graph, unsigned row) : near_(graph.near_columns.data) {
    const Slice* const slice = graph.slices.data + row / height;
    if constexpr (Lanes::width > 1) prefetch_lines<1>(slice, 256);
    const unsigned lane = height > Lanes::width ? row % height : 0;
    slot_ = Offset{slice->first} * height + lane;
    end_ = Offset{slice[1].first} * height;
    left_ = slice[1].first - slice->first;
    base_ = slice->base;
    if (slice->first_wide >= 0) [[unlikely]] {
      wide_ = graph.wide_columns.data + Offset{slice->first_wide} * height;
      first_slot_ = slot_ - lane;
    }
    if constexpr (Lanes::width > 1) {
      hint_ = stream<Lanes, 1024>(graph.hints.data + slice->first);
      hint_part_ = lane / Lanes::width * hint_span;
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
  THALWEG_KERNEL void store(View<T> coefficients, typename Lanes::Real value, Offset skipped = 0) const {
    Lanes::store(stream<Lanes, 2048>(coefficients.data + (slot_ - skipped)), value);
  }
  /// The same, for an array that the kernel does not read.
  THALWEG_KERNEL void overwrite(View<float> coefficients, typename Lanes::Real value) const {
    Lanes::overwrite(coefficients.data + slot_, value);
  }

  /// A field's value at the other end of this pair.
  template <class T>
  THALWEG_KERNEL auto gather(View<T> field) const {
    if constexpr (Lanes::width == 1) {
      return Lanes::gather(field.data, base_ + (wide_ != nullptr ? wide_[slot_ - first_slot_] : Index{near_[slot_]}));
    } else {
      prefetch_lines<hint_span * sizeof(T)>(field.data + hint_part_ + *hint_);
      if (wide_ == nullptr) [[likely]]
        return Lanes::gather_near(field.data + base_, stream<Lanes, 2048>(near_ + slot_));
      const auto values = Lanes::gather(field.data + base_, stream<Lanes, 2048>(wide_ + (slot_ - first_slot_)));
      asm volatile("");  // Keeps GCC from merging the two gathers, which would leave it short of registers.
      return values;
    }
  }

  // The pair is its own range and iterator.
  struct End {};
  [[nodiscard]] THALWEG_KERNEL PairPack begin() const { return *this; }
  [[nodiscard]] THALWEG_KERNEL End end() const { return {}; }
  /// A GPU compiler unrolls the loop, and so keeps several loads in flight, only if it can count the turns.
  THALWEG_KERNEL bool operator!=(End /*end*/) const { return Lanes::width == 1 ? left_ > 0 : slot_ < end_; }
  THALWEG_KERNEL const PairPack& operator*() const { return *this; }
  THALWEG_KERNEL void operator++() {
    slot_ += height;
    --left_;
    if constexpr (Lanes::width > 1) ++hint_;
  }

 private:
  /// Two packs of doubles share a slice that was made for floats, and each takes half of a hint.
  static constexpr Index hint_span = PairGraph<Lane>::hint_span * Lanes::width / height;

  Offset slot_, end_, first_slot_ = 0, hint_part_ = 0;
  Index left_, base_;
  const std::uint16_t* near_;
  const Index *wide_ = nullptr, *hint_ = nullptr;
};

}  // namespace thalweg
