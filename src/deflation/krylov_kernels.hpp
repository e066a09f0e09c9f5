// The kernels of conjugate gradients with one reduction an iteration (Chronopoulos and Gear 1989).
// r is the residual, z the preconditioned residual, w = A z, p the direction and s = A p.
#pragma once

#include "deflation/laplacian.hpp"

namespace thalweg {

/// Positions in the array of scalars, which stays in the executor's memory.
namespace krylov {
enum Slot { r_z, z_w, z_s, r_r, advanced_r_r, alpha, beta, p_s, slots };
inline constexpr int product_sums = 4;
}  // namespace krylov

/// r = factor * residual on the rows that iterate, and the first Jacobi sweep. Clears x if there is one.
template <class T>
struct StartIteration {
  View<const double> residual;
  double factor;
  View<const float> relaxation;
  View<T> r, guess, x;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const typename Rows::Real zero{};
    const auto weight = rows.load(relaxation);
    const auto scaled = weight > 0 ? factor * rows.load(residual) : zero;
    rows.store(r, scaled);
    rows.store(guess, weight * scaled);
    if (x) rows.store(x, zero);
  }
};

template <class Rows, class Real>
THALWEG_KERNEL void add_krylov_sums(const Rows& rows, Real r, Real z, Real w, Real s) {
  rows.sum(krylov::r_z, r * z);
  rows.sum(krylov::z_w, z * w);
  rows.sum(krylov::z_s, z * s);
  rows.sum(krylov::r_r, r * r);
}

/// w = A z, and the sums that set the next step.
template <class T>
struct KrylovProduct {
  using Scalar = T;
  static constexpr int sums = krylov::product_sums;
  Laplacian<T> matrix;
  View<const T> z, r, s;
  View<T> w;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(z);
    const auto product = matrix.apply(rows, z, own);
    rows.store(w, product);
    add_krylov_sums(rows, rows.load(r), own, product, rows.load(s));
  }
};

/// The same sums, after a library has taken the product.
struct KrylovSums {
  static constexpr int sums = krylov::product_sums;
  View<const double> z, r, s, w;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    add_krylov_sums(rows, rows.load(r), rows.load(z), rows.load(w), rows.load(s));
  }
};

/// Launched on one row. Beta makes the new direction conjugate to the last whatever the preconditioner did
/// (Notay 2000), which inexact graph solves and replaced residuals need.
struct StepLengths {
  View<double> scalars;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows /*rows*/) const {
    using namespace krylov;
    scalars[beta] = scalars[p_s] > 0 ? -scalars[z_s] / scalars[p_s] : 0;
    scalars[p_s] = scalars[beta] != 0 ? scalars[z_w] + scalars[beta] * scalars[z_s] : scalars[z_w];
    scalars[alpha] = scalars[p_s] > 0 ? scalars[r_z] / scalars[p_s] : 0;
  }
};

/// direction = fresh + beta * direction. With beta zero, what an earlier solve left there is not even read.
template <class Rows, class T>
THALWEG_KERNEL typename Rows::Real turn_direction(const Rows& rows, View<T> direction, typename Rows::Real fresh,
                                                  T beta) {
  if (beta != 0) fresh += beta * rows.load(direction);
  rows.store(direction, fresh);
  return fresh;
}

/// Takes the step, and the first Jacobi sweep on the new residual.
template <class T>
struct KrylovStep {
  using Scalar = T;
  static constexpr int sums = 1;
  View<const double> scalars;
  View<const float> relaxation;
  View<const T> z, w;
  View<T> p, s, x, r, guess;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto alpha = static_cast<T>(scalars[krylov::alpha]);
    const auto beta = static_cast<T>(scalars[krylov::beta]);
    rows.store(x, rows.load(x) + alpha * turn_direction(rows, p, rows.load(z), beta));
    const auto residual = rows.load(r) - alpha * turn_direction(rows, s, rows.load(w), beta);
    rows.store(r, residual);
    rows.store(guess, rows.load(relaxation) * residual);
    rows.sum(0, residual * residual);
  }
};

/// The step of pipelined Jacobi PCG (Ghysels and Vanroose 2014): w follows by recurrence from n = A m, where m is the
/// preconditioned w, so that the sums can travel while the next product is taken.
struct PipelinedStep {
  static constexpr int sums = krylov::product_sums;
  View<const double> scalars;
  View<const float> relaxation;
  View<const double> n;
  View<double> p, s, t, x, r, w, m;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const double alpha = scalars[krylov::alpha];
    const double beta = scalars[krylov::beta];
    const auto weight = rows.load(relaxation);
    rows.store(x, rows.load(x) + alpha * turn_direction(rows, p, weight * rows.load(r), beta));
    const auto image = turn_direction(rows, s, rows.load(w), beta);
    const auto residual = rows.load(r) - alpha * image;
    const auto product = rows.load(w) - alpha * turn_direction(rows, t, rows.load(n), beta);
    rows.store(r, residual);
    rows.store(w, product);
    rows.store(m, weight * product);
    add_krylov_sums(rows, residual, weight * residual, product, image);
  }
};

}  // namespace thalweg
