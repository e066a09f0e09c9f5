// What the coarse levels were built for, so that a refresh can tell whether they still serve.
#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "core/threads.hpp"
#include "deflation/null_space.hpp"

namespace thalweg {

class Baseline {
 public:
  Baseline(const PairMatrix& matrix, const FloatingParts& floating)
      : diagonal_(matrix.rows()),
        floating_(matrix.floating),
        floating_parts_(floating.count),
        ghosts_(matrix.plan.ghosts()) {
    parallel_for(matrix.rows(), [&](Index row) {
      diagonal_[row] = matrix.is_coupled(row) ? static_cast<float>(matrix.diagonal[row]) : 0;
    });
  }

  /// The factor that takes the new matrix to the old, if there is one to within the drift allowed. Collective.
  [[nodiscard]] std::optional<double> factor_from(const PairMatrix& matrix, const FloatingParts& floating) const {
    constexpr double most_drift = 1.5;
    bool same_shape =
        floating.count == floating_parts_ && matrix.floating == floating_ && matrix.plan.ghosts() == ghosts_;
    double least = std::numeric_limits<double>::max(), most = 0;
    for (Index row = 0; row < matrix.rows(); ++row) {
      same_shape &= matrix.is_coupled(row) == (diagonal_[row] != 0);
      if (diagonal_[row] == 0) continue;
      least = std::min(least, diagonal_[row] / matrix.diagonal[row]);
      most = std::max(most, diagonal_[row] / matrix.diagonal[row]);
    }
    const auto& ranks = matrix.plan.ranks();
    least = ranks.min(least);
    most = ranks.max(most);
    if (ranks.any(!same_shape) || most == 0 || most > most_drift * least) return std::nullopt;
    return std::sqrt(least * most);
  }

 private:
  Buffer<float> diagonal_;
  Buffer<std::uint8_t> floating_;
  Index floating_parts_;
  Buffer<GlobalIndex> ghosts_;
};

}  // namespace thalweg
