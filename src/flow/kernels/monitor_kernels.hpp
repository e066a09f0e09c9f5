// What is measured from the fields: forces, probes, running statistics, integrals, gradients and vortex indicators.
#pragma once

#include "flow/kernels/tensors.hpp"

namespace thalweg {

/// Rows are entries of a list of boundary nodes.
struct SumForce {
  static constexpr int sums = 3;
  View<const Index> nodes;
  View<const Vector> normals;
  View<const double> shares;  ///< Of each node's reaction.
  View<const double> pressure;
  View<const Vector> reaction;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto at = rows.load(nodes);
    const auto force = rows.gather(pressure, at) * rows.load(normals) + rows.load(shares) * rows.gather(reaction, at);
    for (int axis = 0; axis < 3; ++axis) rows.sum(axis, force[axis]);
  }
};

/// Rows are probes. Each component has a run of `stride` values.
template <class Value>
struct Interpolate {
  PairGraph<double> stencils;
  View<const double> weights;
  View<const Value> field;
  Index stride;
  View<double> values;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    PackOf<Rows, Value> total{};
    for (const auto pair : rows.pairs(stencils)) total += pair.load(weights) * pair.gather(field);
    if constexpr (std::is_same_v<Value, Vector>) {
      for (int axis = 0; axis < 3; ++axis) rows.store(values + axis * stride, total[axis]);
    } else {
      rows.store(values, total);
    }
  }
};

/// Gives a new sample `share` of the total weight, without cancellation (West 1979).
struct AverageScalar {
  View<const double> field;
  double share;
  View<double> mean, variance;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto old_mean = rows.load(mean), deviation = rows.load(field) - old_mean;
    rows.store(mean, old_mean + share * deviation);
    rows.store(variance, (1 - share) * (rows.load(variance) + share * deviation * deviation));
  }
};

struct AverageVelocity {
  View<const Vector> velocity;
  double share;
  View<Vector> mean, normal_stress, shear_stress;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto old_mean = rows.load(mean), deviation = rows.load(velocity) - old_mean;
    const auto products = SymmetricTensor<typename Rows::Real>::outer(deviation);
    rows.store(mean, old_mean + share * deviation);
    rows.store(normal_stress, (1 - share) * (rows.load(normal_stress) + share * products.diagonal));
    rows.store(shear_stress, (1 - share) * (rows.load(shear_stress) + share * products.shear));
  }
};

/// Stores a gradient unless `out` is null, and finds its largest square.
struct ScalarGradient {
  static constexpr int maxima = 1;
  Areas grid;
  View<const double> field;
  View<Vector> out;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto slopes = grid.gradient(rows, field);
    const Vec3<typename Rows::Real> gradient{slopes.x, slopes.y, slopes.z};
    if (out) rows.store(out, gradient);
    rows.maximum(0, dot(gradient, gradient));
  }
};

/// Vorticity, and the Q of Hunt, Wray and Moin (1988).
struct FindVortices {
  Areas grid;
  View<const Vector> velocity;
  View<Vector> vorticity;
  View<double> q;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    using Real = typename Rows::Real;
    const auto g = grid.gradient(rows, velocity);
    const Vec3<Real> curl{g.y.z - g.z.y, g.z.x - g.x.z, g.x.y - g.y.x};
    const auto strain = SymmetricTensor<Real>::part_of(g);
    rows.store(vorticity, curl);
    rows.store(q, 0.25 * dot(curl, curl) - 0.5 * strain.contract(strain));
  }
};

/// Volume integrals of a scalar less `offset`, of the square of that, and of the square of the scalar's change.
struct MeasureScalar {
  enum Slot { amount, square, change };
  static constexpr int sums = 3;
  View<const double> volumes, before, after;
  double offset;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto volume = rows.load(volumes), value = rows.load(after) - offset;
    const auto step = rows.load(after) - rows.load(before);
    rows.sum(amount, volume * value);
    rows.sum(square, volume * value * value);
    rows.sum(change, volume * step * step);
  }
};

}  // namespace thalweg
