// The views that the flow's kernels share. A `Value` is a double or a Vector.
#pragma once

#include "device/launch.hpp"
#include "device/single_vector.hpp"

namespace thalweg {

using Flag = std::uint8_t;

/// The pack of one Value for each row.
template <class Rows, class Value>
using PackOf = std::conditional_t<std::is_same_v<Value, double>, typename Rows::Real, Vec3<typename Rows::Real>>;

/// How the stages of a step store a Value's rate of change. Their rounding vanishes with that rate.
template <class Value>
using Stage = std::conditional_t<std::is_same_v<Value, Vector>, SingleVector, Value>;

template <class Stored>
using ScalarOf = std::conditional_t<std::is_same_v<Stored, SingleVector>, float, double>;

template <class Rows>
THALWEG_KERNEL auto broadcast(double value) {
  return Rows::real(value);
}

template <class Rows>
THALWEG_KERNEL Vec3<typename Rows::Real> broadcast(const Vector& value) {
  return {Rows::real(value.x), Rows::real(value.y), Rows::real(value.z)};
}

/// Zero stays zero.
THALWEG_KERNEL Vector unit_vector(const Vector& v) { return dot(v, v) > 0 ? (1 / pack::norm(v)) * v : v; }

/// The derivatives of a Value along x, y and z.
template <class Packed>
struct Slopes {
  Packed x{}, y{}, z{};

  template <class Real>
  THALWEG_KERNEL void add(const Vec3<Real>& direction, const Packed& value) {
    x += direction.x * value;
    y += direction.y * value;
    z += direction.z * value;
  }
  template <class Real>
  [[nodiscard]] THALWEG_KERNEL Packed along(const Vec3<Real>& direction) const {
    return direction.x * x + direction.y * y + direction.z * z;
  }
  template <class Real>
  [[nodiscard]] THALWEG_KERNEL Slopes times(Real factor) const {
    return {factor * x, factor * y, factor * z};
  }
};

// The dual mesh of host/dual_mesh.hpp, in three parts, so that a kernel is handed no array that it does not read.

struct Areas {
  PairGraph<double> graph;
  Vec3<View<const double>> c;
  View<const double> volume;

  /// Exact for linear fields, at boundaries too.
  template <class Rows, class Value>
  [[nodiscard]] THALWEG_KERNEL auto gradient(Rows rows, View<const Value> field) const {
    const auto own = rows.load(field);
    Slopes<PackOf<Rows, Value>> sum;
    for (const auto pair : rows.pairs(graph)) sum.add(pair.load(c), pair.gather(field) - own);
    return sum.times(1 / rows.load(volume));
  }
};

struct Weights {
  PairGraph<double> graph;
  View<const double> w, volume;

  /// The Laplacian times the node's volume.
  template <class Rows, class Value>
  [[nodiscard]] THALWEG_KERNEL auto diffusive_flux(Rows rows, View<const Value> field) const {
    const auto own = rows.load(field);
    PackOf<Rows, Value> sum{};
    for (const auto pair : rows.pairs(graph)) sum += pair.load_sole(w) * (pair.gather(field) - own);
    return sum;
  }
};

/// What is zero but at irregular rows: those on a boundary, or in distorted cells that are not simplices.
struct Irregularity {
  View<const Flag> rows;
  Vec3<View<const double>> s;  ///< c_ij + c_ji, in the slices that have an irregular row.
  View<const Offset> skipped;
  View<const Vector> normal;
};

template <class Rows>
THALWEG_KERNEL auto on_boundary(Rows rows, View<const Vector> normal) {
  const auto n = rows.load(normal);
  return dot(n, n) > 0;
}

/// Which changes a node's value may make.
struct Constraints {
  static constexpr Flag free = 0, in_plane = 1, on_line = 2, fixed = 3;
  View<const Flag> kind;
  View<const Vector> axis;  ///< The plane's unit normal, or the line's direction. Null if no node has one.

  template <class Rows>
  [[nodiscard]] THALWEG_KERNEL auto is_fixed(Rows rows) const {
    return rows.load(kind) == Rows::real(fixed);
  }

  /// The part of `change` that is allowed.
  template <class Rows, class Packed>
  [[nodiscard]] THALWEG_KERNEL Packed allow(Rows rows, const Packed& change) const {
    if (!rows.any(kind)) return change;
    auto allowed = pack::by_axis(change);
    if constexpr (!std::is_same_v<Packed, typename Rows::Real>) {
      if (axis) {
        const auto unit = rows.load(axis);
        const auto along = dot(unit, allowed) * unit;
        allowed = pack::select(rows.load(kind) == Rows::real(on_line), along, allowed - along);
      }
    }
    return pack::select(is_fixed(rows), decltype(allowed){}, allowed);
  }
};

template <class Value>
struct Term {
  View<const Value> field;  ///< May be null.
  double weight = 1;

  template <class Rows, class Packed>
  THALWEG_KERNEL void add_to(Rows rows, Packed& total) const {
    if (field) total += static_cast<typename Rows::Scalar>(weight) * rows.load(field);
  }
};

/// A weighted sum of nodal fields and a constant.
template <class Value>
struct Blend {
  Term<Value> first, second, third, fourth;
  std::conditional_t<std::is_same_v<Value, double>, double, Vector> constant = {};

  template <class Rows>
  THALWEG_KERNEL auto operator()(Rows rows) const {
    decltype(rows.load(first.field)) total = broadcast<Rows>(constant);
    first.add_to(rows, total);
    second.add_to(rows, total);
    third.add_to(rows, total);
    fourth.add_to(rows, total);
    return total;
  }
};

/// The pair fluxes, extrapolated `lead` ahead in time.
struct CarrierFlux {
  View<const double> flux;
  View<const float> trend;
  double lead = 0;

  template <class Pair>
  THALWEG_KERNEL auto operator()(const Pair& pair) const {
    return pair.load(flux) + static_cast<typename Pair::Scalar>(lead) * pair.load(trend);
  }
};

struct Diffusivity {
  double molecular = 0;
  /// The eddy viscosity, or null. A node under a wall law holds minus the value that all of its pairs take.
  View<const double> eddy;
  double eddy_share = 1;

  template <class Rows>
  [[nodiscard]] THALWEG_KERNEL auto own_eddy(Rows rows) const {
    return eddy ? rows.load(eddy) : Rows::real(0);
  }

  /// The diffusivity times w. A negative w takes the smaller end's value, lest diffusion create energy.
  template <class Pair, class Real>
  [[nodiscard]] THALWEG_KERNEL Real conductance(const Pair& pair, Real w, Real own) const {
    if (!eddy) return molecular * w;
    const Real other = pair.gather(eddy), least = pack::min(own, other);
    return (molecular + eddy_share * (pack::min(least, w) < 0 ? pack::abs(least) : 0.5 * (own + other))) * w;
  }
};

}  // namespace thalweg
