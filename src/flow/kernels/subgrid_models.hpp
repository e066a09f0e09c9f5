// The differential operators of the subgrid models: eddy viscosity = (constant x filter width)^2 x operator.
#pragma once

#include "flow/kernels/operands.hpp"

namespace thalweg {

/// gradient.x is du/dx, and so on.
template <class Real>
using VelocityGradient = Slopes<Vec3<Real>>;

template <class Real>
struct SymmetricTensor {
  Vec3<Real> diagonal{}, shear{};  ///< xx, yy, zz and xy, yz, xz.

  THALWEG_KERNEL static SymmetricTensor outer(const Vec3<Real>& u) {
    return {{u.x * u.x, u.y * u.y, u.z * u.z}, {u.x * u.y, u.y * u.z, u.x * u.z}};
  }
  THALWEG_KERNEL static SymmetricTensor part_of(const VelocityGradient<Real>& g) {
    return {{g.x.x, g.y.y, g.z.z}, 0.5 * Vec3<Real>{g.x.y + g.y.x, g.y.z + g.z.y, g.x.z + g.z.x}};
  }

  template <class Factor>
  THALWEG_KERNEL void add(Factor factor, const SymmetricTensor& other) {
    diagonal += factor * other.diagonal;
    shear += factor * other.shear;
  }
  [[nodiscard]] THALWEG_KERNEL Real contract(const SymmetricTensor& other) const {
    return dot(diagonal, other.diagonal) + 2 * dot(shear, other.shear);
  }
  [[nodiscard]] THALWEG_KERNEL Real trace() const { return diagonal.x + diagonal.y + diagonal.z; }
  [[nodiscard]] THALWEG_KERNEL SymmetricTensor traceless() const {
    const Real third = (1.0 / 3) * trace();
    return {diagonal - Vec3<Real>{third, third, third}, shear};
  }
  /// Of a strain: sqrt(2 S:S).
  [[nodiscard]] THALWEG_KERNEL Real magnitude() const { return pack::sqrt(2 * contract(*this)); }
};

/// Smagorinsky 1963.
template <class Real>
THALWEG_KERNEL Real smagorinsky_operator(const VelocityGradient<Real>& g) {
  return SymmetricTensor<Real>::part_of(g).magnitude();
}

/// Nicoud and Ducros 1999.
template <class Real>
THALWEG_KERNEL Real wale_operator(const VelocityGradient<Real>& g) {
  const auto strain = SymmetricTensor<Real>::part_of(g);
  const auto square = SymmetricTensor<Real>::part_of({g.along(g.x), g.along(g.y), g.along(g.z)}).traceless();
  const Real ss = strain.contract(strain), dd = square.contract(square), d = pack::sqrt(dd);
  return dd * d / (ss * ss * pack::sqrt(ss) + dd * pack::sqrt(d) + 1e-300);
}

/// From the singular values of the gradient (Nicoud, Baya Toda, Cabrit, Bose and Lee 2011).
template <class Real>
THALWEG_KERNEL Real sigma_operator(const VelocityGradient<Real>& g) {
  const SymmetricTensor<Real> gram{{dot(g.x, g.x), dot(g.y, g.y), dot(g.z, g.z)},
                                   {dot(g.x, g.y), dot(g.y, g.z), dot(g.x, g.z)}};
  const Real trace = gram.trace(), determinant = dot(g.x, cross(g.y, g.z));
  const Real second = 0.5 * (trace * trace - gram.contract(gram));
  const Real radius = pack::sqrt(pack::max(trace * trace / 9 - second / 3, 0.0));
  const Real skew = trace * trace * trace / 27 - trace * second / 6 + 0.5 * determinant * determinant;
  const Real cosine = pack::max(pack::min(skew / (radius * radius * radius + 1e-300), 1.0), -1.0);
  const Real c = pack::each(cosine, [](double value) { return std::cos(std::acos(value) / 3); });
  const Real s = pack::sqrt(3 * pack::max(1 - c * c, 0.0));
  const Real large = pack::sqrt(trace / 3 + 2 * radius * c);
  const Real middle = pack::sqrt(pack::max(trace / 3 - radius * (c - s), 0.0));
  const Real small = pack::min(pack::abs(determinant) / (large * middle + 1e-300), middle);
  return small * pack::max(large - middle, 0.0) * (middle - small) / (large * large + 1e-300);
}

/// y+ / u+ by Spalding's law of the wall (1961), given their product: the speed times the distance over the viscosity.
THALWEG_KERNEL double wall_viscosity_ratio(double reynolds) {
  if (!(reynolds > 1e-6)) return 1;
  constexpr double kappa = 0.41, scale = 0.1186;  // exp(-5.2 kappa)
  // Both starts lie above the root of a convex function, so Newton's method descends to it.
  double u = std::fmin(std::sqrt(reynolds), 6 + std::log(1 + reynolds) / kappa);
  for (int iteration = 0; iteration < 10; ++iteration) {
    const double k = kappa * u, tail = std::exp(k) - 1 - k - k * k / 2;
    const double y = u + scale * (tail - k * k * k / 6);
    u -= (u * y - reynolds) / (y + u * (1 + scale * kappa * tail));
  }
  return reynolds / (u * u);
}

}  // namespace thalweg
