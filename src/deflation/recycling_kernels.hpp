// The kernels that turn earlier solutions into a first guess.
#pragma once

#include "device/launch.hpp"

namespace thalweg {

/// As many basis vectors as one pass takes.
struct BasisGroup {
  static constexpr int most = 8;
  View<const double> vectors[most];
  int count;
};

/// Sums each vector times (b - image), then each times `image_change`, then the first times `image`.
struct ProjectOnBasis {
  static constexpr int sums = 2 * BasisGroup::most + 1;
  BasisGroup basis;
  View<const double> b, image, image_change;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto last = rows.load(image);
    const auto missing = rows.load(b) - last;
    const auto change = rows.load(image_change);
    rows.sum(sums - 1, rows.load(basis.vectors[0]) * last);
    for (int k = 0; k < BasisGroup::most; ++k) {
      if (k >= basis.count) continue;
      const auto vector = rows.load(basis.vectors[k]);
      rows.sum(k, vector * missing);
      rows.sum(BasisGroup::most + k, vector * change);
    }
  }
};

/// x = start + the sum of coefficients times vectors
struct CombineBasis {
  BasisGroup basis;
  double coefficients[BasisGroup::most];
  View<const double> start;
  View<double> x;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    typename Rows::Real sum{};
    for (int k = 0; k < BasisGroup::most; ++k)
      if (k < basis.count) sum += coefficients[k] * rows.load(basis.vectors[k]);
    rows.store(x, rows.load(start) + sum);
  }
};

/// Makes x the latest solution, with its image A x = b - r, and keeps how both changed.
struct RecordSolution {
  View<const double> x, b, r;
  View<double> latest, change, image, image_change;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto solution = rows.load(x);
    const auto new_image = rows.load(b) - rows.load(r);
    if (change) rows.store(change, solution - rows.load(latest));
    rows.store(image_change, new_image - rows.load(image));
    rows.store(latest, solution);
    rows.store(image, new_image);
  }
};

}  // namespace thalweg
