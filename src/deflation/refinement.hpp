// Drives the true, double-precision residual to its target by legs of conjugate gradients.
#pragma once

#include <optional>

#include "deflation/conjugate_gradient.hpp"
#include "deflation/mean_remover.hpp"

namespace thalweg {

/// Legs run in single precision for as long as the true residual follows theirs, and in double from then on.
/// Vectors are in the solver's order and scale. Every call is collective.
class Refinement {
 public:
  Refinement(Executor& executor, const PairMatrix& matrix, const FloatingParts& floating, Hierarchy& hierarchy,
             std::optional<SparseFormat> library_product);

  Array<double> b, x, residual;
  bool in_double = false;

  /// Where the caller leaves its rank's sum of the squares of b.
  [[nodiscard]] View<double> squares_of_b() { return sums_.view() + b_squares; }

  struct Norms {
    double b, null_part, residual;
  };
  /// Takes the null space out of b; call it before making a guess.
  void project_b();
  /// Measures the residual of x, or of zero if there is no guess.
  Norms start(bool has_guess);
  /// Returns the iterations taken, and updates `norm`.
  int iterate(double& norm, double target, int max_iterations);

  /// x = one cycle on b. It runs in double precision, since a caller's Krylov method may count on its being linear.
  void precondition();

 private:
  void solve_fixed_rows();
  enum Sum { b_squares, null_squares, residual_squares, unused, sum_count };

  template <class T>
  Leg run_leg(std::optional<ConjugateGradient<T>>& iteration, bool restart, double norm, double reduction, int limit);
  void compute_residual();
  [[nodiscard]] Norms norms() const;

  Executor& executor_;
  Hierarchy& hierarchy_;
  Level& fine_;
  KrylovMatrix matrix_;
  Array<Index> fixed_rows_;
  bool any_fixed_;
  bool residual_is_b_ = false;
  std::optional<MeanRemover> means_;
  Array<double> sums_;
  std::optional<ConjugateGradient<float>> single_;
  std::optional<ConjugateGradient<double>> double_;
};

}  // namespace thalweg
