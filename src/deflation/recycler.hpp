// A first guess from the last few solutions: their combination of least error in the energy norm (Fischer 1998).
#pragma once

#include "comm/communicator.hpp"
#include "deflation/recycling_kernels.hpp"
#include "device/array.hpp"

namespace thalweg {

/// The basis is the latest solution and the differences between successive ones. It is never orthogonalised: the
/// small Gram matrix is kept instead, so the oldest vector can simply be overwritten and a solve reads the basis twice.
class Recycler {
 public:
  Recycler(Executor& executor, Communicator ranks, Index rows, int solutions);

  [[nodiscard]] bool is_empty() const { return recorded_ == 0; }
  /// Collective; there must be a solution on record.
  void guess(View<const double> b, View<double> x);
  /// `residual` is b - A x.
  void record(View<const double> x, View<const double> b, View<const double> residual);

  /// The whole state, for checkpoints.
  [[nodiscard]] std::vector<Array<double>*> vectors();
  [[nodiscard]] Buffer<double> numbers() const;
  void set_numbers(std::span<const double> numbers);

 private:
  [[nodiscard]] int capacity() const { return static_cast<int>(basis_.size()); }
  [[nodiscard]] int size() const { return static_cast<int>(std::min<Offset>(recorded_, capacity())); }
  /// Where the difference from `age` solves ago is.
  [[nodiscard]] int place_of_difference(int age) const {
    return 1 + static_cast<int>((recorded_ - 2 - age) % (capacity() - 1));
  }
  [[nodiscard]] BasisGroup group(int first) const;
  double& gram(int a, int b) { return gram_[std::max(a, b) * capacity() + std::min(a, b)]; }
  [[nodiscard]] std::vector<double> coefficients(std::span<const double> projections);

  Executor& executor_;
  Communicator ranks_;
  Index rows_;
  std::vector<Array<double>> basis_;  ///< The latest solution, then a ring of differences.
  Array<double> image_, image_change_, sums_;
  Buffer<double> gram_;
  Offset recorded_ = 0;
  bool gram_is_stale_ = false;
};

}  // namespace thalweg
