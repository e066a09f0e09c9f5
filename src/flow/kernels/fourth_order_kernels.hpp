// The correction that makes convection fourth order.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// Fourth-order convection adds E, the flux of (grad_i - grad_j) . d_ij / 6, to the second-order operator. We take
/// (E - E') / 2, which is the same on a uniform mesh and conserves energy on any other. This pass finds what E and its
/// transpose gather.
template <class Value, class Stored>
struct PrepareFourthOrder {
  Areas grid;
  View<const Vector> normal;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  View<const Stored> x;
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

template <class Value>
struct CorrectToFourthOrder {
  Areas grid;
  Irregularity irregular;
  Vec3<View<const float>> edge;
  CarrierFlux flux;
  Vec3<View<Value>> slope, moment;
  View<Value> correction;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const bool is_irregular = rows.any(irregular.rows);
    const Offset skipped = irregular.skipped[rows.slice(grid.graph)];
    PackOf<Rows, Value> total{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto own_slope = rows.load(slope[axis]), own_moment = rows.load(moment[axis]);
      for (const auto pair : rows.pairs(grid.graph)) {
        auto half_area = pair.load(grid.c[axis]);
        if (is_irregular) half_area -= 0.5 * pair.load(irregular.s[axis], skipped);
        total += flux(pair) * pair.load(edge[axis]) * (pair.gather(slope[axis]) - own_slope) +
                 half_area * (pair.gather(moment[axis]) + own_moment);
      }
    }
    rows.store(correction, 1 / (12 * rows.load(grid.volume)) * total);
  }
};

}  // namespace thalweg
