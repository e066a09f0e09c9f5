// The correction that makes convection fourth order.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// Fourth-order convection adds E, the flux of (grad_i - grad_j) . d_ij / 6, to the second-order operator. We take
/// (E - E') / 2, which is the same on a uniform mesh and conserves energy on any other. This pass finds what E and its
/// transpose gather.
template <class Value>
struct PrepareFourthOrder {
  using Scalar = ScalarOf<Value>;
  static constexpr bool on_slices_of_doubles = true;
  Areas grid;
  View<const Vector> normal;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  View<const Value> x;
  Vec3<View<Value>> slope, moment;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    Slopes<decltype(rows.load(x))> slopes, moments;
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto difference = pair.gather(x) - own;
      slopes.add(pair.load(grid.c), difference);
      moments.add(flux(pair) * pair.load(edge), difference);
    }
    const auto per_volume = 1 / rows.load(grid.volume);
    store(rows, slope, slopes.times(per_volume));
    store(rows, moment, moments.times(on_boundary(rows, normal) ? Rows::real(0) : per_volume));
  }

  template <class Rows, class Packed>
  THALWEG_KERNEL static void store(Rows rows, const Vec3<View<Value>>& to, const Slopes<Packed>& values) {
    rows.store(to.x, values.x);
    rows.store(to.y, values.y);
    rows.store(to.z, values.z);
  }
};

template <class Value, class Stored>
struct CorrectToFourthOrder {
  using Scalar = ScalarOf<Stored>;
  static constexpr bool on_slices_of_doubles = true;
  Areas grid;
  Irregularity irregular;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  Vec3<View<Stored>> slope, moment;
  View<Value> correction;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const bool is_irregular = rows.any(irregular.rows);
    const Offset skipped = irregular.skipped[rows.slice(grid.graph)];
    decltype(rows.load(slope.x)) total{};
    Vec3<typename Rows::Real> all_reach{}, all_area{};
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto reach = flux(pair) * pair.load(edge);
      all_reach += reach;
      total += gathered(pair, slope).along(reach);
    }
    total = total - own(rows, slope).along(all_reach);
    // A loop of its own, since one with six gathers runs out of registers.
    for (const auto pair : rows.pairs(grid.graph)) {
      auto half_area = pair.load(grid.c);
      if (is_irregular) half_area -= Rows::real(0.5) * pair.load(irregular.s, skipped);
      all_area += half_area;
      total += gathered(pair, moment).along(half_area);
    }
    total += own(rows, moment).along(all_area);
    rows.store(correction, pack::by_axis(1 / (12 * rows.load(grid.volume)) * total));
  }

  template <class Pair>
  THALWEG_KERNEL static auto gathered(const Pair& pair, const Vec3<View<Stored>>& from) {
    return Slopes<decltype(pair.gather(from.x))>{pair.gather(from.x), pair.gather(from.y), pair.gather(from.z)};
  }
  template <class Rows>
  THALWEG_KERNEL static auto own(Rows rows, const Vec3<View<Stored>>& from) {
    return Slopes<decltype(rows.load(from.x))>{rows.load(from.x), rows.load(from.y), rows.load(from.z)};
  }
};

}  // namespace thalweg
