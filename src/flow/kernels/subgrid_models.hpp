// The differential operators of the subgrid models: eddy viscosity = (constant x filter width)^2 x operator.
#pragma once

#include "flow/kernels/tensors.hpp"

namespace thalweg {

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

/// cos(acos(x) / 3) is y^2 - 1, where 2 y^3 - 3 y = sqrt(1 + x). Three of Newton's steps reach round-off.
template <class Real>
THALWEG_KERNEL Real cosine_of_third(Real x) {
  const Real root = pack::sqrt(1 + x);
  Real y = 1.23 + 0.134 * root;
  for (int step = 0; step < 3; ++step) y = (4 * y * y * y + root) / (6 * y * y - 3);
  return y * y - 1;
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
  const Real c = cosine_of_third(cosine);
  const Real s = pack::sqrt(3 * pack::max(1 - c * c, 0.0));
  const Real large = pack::sqrt(trace / 3 + 2 * radius * c);
  const Real middle = pack::sqrt(pack::max(trace / 3 - radius * (c - s), 0.0));
  const Real small = pack::min(pack::abs(determinant) / (large * middle + 1e-300), middle);
  return small * pack::max(large - middle, 0.0) * (middle - small) / (large * large + 1e-300);
}

}  // namespace thalweg
