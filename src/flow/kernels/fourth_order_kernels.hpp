// The correction that makes convection fourth order.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// Fourth-order convection adds E, the flux of (grad_i - grad_j) . d_ij / 6, to the second-order operator. We take
/// (E - E') / 2, which is the same on a uniform mesh and conserves energy on any other. This pass finds what E and its
/// transpose gather.
template <class Value>
struct PrepareFourthOrder {
  Areas grid;
  View<const Vector> normal;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  View<const Value> x;
  Vec3<View<Value>> slope, moment;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    Slopes<PackOf<Rows, Value>> slopes, moments;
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
    PackOf<Rows, Value> total{};
    Vec3<typename Rows::Real> all_reach{}, all_area{};
    for (const auto pair : rows.pairs(grid.graph)) {
      const auto reach = flux(pair) * pair.load(edge);
      auto half_area = pair.load(grid.c);
      if (is_irregular) half_area -= 0.5 * pair.load(irregular.s, skipped);
      all_reach += reach;
      all_area += half_area;
      total += gathered(pair, slope).along(reach);
      total += gathered(pair, moment).along(half_area);
    }
    total += own(rows, moment).along(all_area) - own(rows, slope).along(all_reach);
    rows.store(correction, 1 / (12 * rows.load(grid.volume)) * total);
  }

  template <class Pair>
  THALWEG_KERNEL static auto gathered(const Pair& pair, const Vec3<View<Stored>>& from) {
    return Slopes<decltype(pair.gather(from.x))>{pair.gather(from.x), pair.gather(from.y), pair.gather(from.z)};
  }
  template <class Rows>
  THALWEG_KERNEL static Slopes<PackOf<Rows, Value>> own(Rows rows, const Vec3<View<Stored>>& from) {
    return {rows.load(from.x), rows.load(from.y), rows.load(from.z)};
  }
};

}  // namespace thalweg
