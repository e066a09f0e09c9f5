// Solves symmetric (semi-)definite systems by deflated conjugate gradients.
#pragma once

#include <memory>

#include "comm/distributed_matrix.hpp"
#include "deflation/options.hpp"
#include "device/executor.hpp"
#include "device/view.hpp"

namespace thalweg {

struct SolveReport {
  int iterations = 0;
  bool converged = false;
  double residual = 0;  ///< |b - A x| / |b|, computed afresh in double precision.
  /// The part of that residual which lies in the null space, so that no iteration can remove it.
  double incompatibility = 0;
};

/// Why a solve did not converge, in a sentence for the user.
std::string explain_failure(const SolveReport& report, Tolerance tolerance);

/// What one solve hands to the next: columns of one value for each owned row, and numbers that all ranks share.
struct RecycledState {
  std::vector<Buffer<double>> columns;
  Buffer<double> numbers;
};

/// Every call is collective. Vectors hold this rank's rows, in the executor's memory.
class PressureSolver {
 public:
  /// Rows hold their diagonal. A row with nothing else is a fixed value; a connected part whose rows sum to zero
  /// is solved to zero mean. Refuses a matrix that is not symmetric, not definite or not finite.
  PressureSolver(Executor& executor, DistributedMatrix matrix, const PressureOptions& options = {});
  ~PressureSolver();

  /// Starts from the recycled solutions, or else from zero; what `x` held is ignored.
  SolveReport solve(View<const double> b, View<double> x, Tolerance tolerance = {});

  /// z = one cycle on r: a fixed, symmetric approximation of the inverse, for a caller's own Krylov method.
  void precondition(View<const double> r, View<double> z);

  /// Takes new coefficients on the same rows. The coarse levels stay while the diagonal keeps within a factor 1.5
  /// of a multiple of the one that they were built for. Earlier solutions are forgotten.
  void refresh(DistributedMatrix matrix);

  /// Rows on each level, over all ranks, from the finest.
  [[nodiscard]] std::vector<GlobalIndex> level_sizes() const;
  /// Whether the last solve needed double precision.
  [[nodiscard]] bool iterates_in_double() const;

  [[nodiscard]] RecycledState recycled() const;
  /// After this, the same solves give the same bits as in the solver that the state came from.
  void restore(const RecycledState& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thalweg
