// Kernels that between them use every operation of a row pack.
#pragma once

#include "device/launch.hpp"

namespace thalweg {

template <class T>
struct SampleProduct {
  using Scalar = T;
  static constexpr int sums = 1, maxima = 1;
  PairGraph graph;
  View<const T> weight;
  View<const Vec3<T>> x;
  View<const std::uint8_t> sign;
  View<Vec3<T>> y;

  template <class Rows>
  THALWEG_KERNEL void operator()(Rows rows) const {
    const auto own = rows.load(x);
    Vec3<typename Rows::Real> flux{};
    for (const auto pair : rows.pairs(graph)) flux += pair.load(weight) * (own - pair.gather(x));
    rows.store(y, pack::select(rows.load(sign) > 0, flux, -flux));
    rows.sum(0, own.y + 1);
    rows.maximum(1, pack::sqrt(pack::abs(own.z)));
  }
};

}  // namespace thalweg
