// Velocity gradients and symmetric tensors, of packs.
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

}  // namespace thalweg
