#include "deflation/refinement.hpp"

#include <array>
#include <cmath>

#include "deflation/refinement_kernels.hpp"

namespace thalweg {
namespace {

Buffer<Index> list_fixed_rows(const PairMatrix& matrix) {
  Buffer<Index> fixed;
  for (Index row = 0; row < matrix.rows(); ++row)
    if (!matrix.is_coupled(row) && matrix.diagonal[row] != 0) fixed.push_back(row);
  return fixed;
}

}  // namespace

Refinement::Refinement(Executor& executor, const PairMatrix& matrix, const FloatingParts& floating,
                       Hierarchy& hierarchy, std::optional<SparseFormat> library_product)
    : b(executor, matrix.rows()),
      x(executor, matrix.plan.with_ghosts()),
      residual(executor, matrix.rows()),
      executor_(executor),
      hierarchy_(hierarchy),
      fine_(*hierarchy.levels.front()),
      matrix_(executor, matrix, fine_, library_product),
      exact_shift_(executor, matrix.shift),
      fixed_rows_(executor, list_fixed_rows(matrix)),
      any_fixed_(matrix.plan.ranks().any(fixed_rows_.size() > 0)),
      sums_(executor, sum_count),
      single_(std::in_place, executor, hierarchy, matrix_) {
  if (floating.count > 0) means_.emplace(executor, matrix.plan.ranks(), floating);
}

Refinement::Norms Refinement::start(bool has_guess) {
  if (!has_guess) x.zero();
  residual_is_b_ = !has_guess && !any_fixed_ && !means_;
  solve_fixed_rows();
  if (!residual_is_b_) compute_residual();
  return measure();
}

void Refinement::solve_fixed_rows() {
  if (fixed_rows_.size() > 0)
    launch(executor_, static_cast<Index>(fixed_rows_.size()), SolveFixedRows{fixed_rows_, exact_shift_, b, x});
}

void Refinement::precondition() {
  if (!double_) double_.emplace(executor_, hierarchy_, matrix_);
  if (means_) means_->remove(b, sums_.view() + unused);
  double_->precondition(b, x);
  solve_fixed_rows();
  if (means_) means_->remove(x, sums_.view() + unused);
}

void Refinement::compute_residual() {
  fine_.halo.overlap({x}, fine_.rows, TrueResidual{{fine_.pattern, matrix_.weights, exact_shift_}, b, x, residual},
                     {sums_.view() + residual_squares});
  if (means_) means_->remove(residual, sums_.view() + residual_squares);
  residual_is_b_ = false;
}

Refinement::Norms Refinement::measure() const {
  std::array<double, unused> sums{};
  sums_.download(sums);
  fine_.halo.plan().ranks().sum_each<double>(sums);
  return {std::sqrt(sums[b_squares]), sums[b_largest], std::sqrt(sums[residual_is_b_ ? b_squares : residual_squares]),
          std::sqrt(sums[null_squares])};
}

template <class T>
Leg Refinement::run_leg(std::optional<ConjugateGradient<T>>& iteration, bool restart, double norm, double reduction,
                        int limit) {
  if (!iteration) iteration.emplace(executor_, hierarchy_, matrix_);
  if (restart) iteration->restart();
  const Leg leg = iteration->improve(x, residual_is_b_ ? b : residual, norm, reduction, limit);
  if (means_) means_->remove(x, sums_.view() + unused);
  compute_residual();
  return leg;
}

int Refinement::iterate(Norms& norms, double target, int max_iterations) {
  // What a leg may gain before its recurrence is checked, and how long single precision may go unchecked.
  constexpr double single_reduction = 1e-3, double_reduction = 1e-10;
  constexpr int single_iterations = 100;
  // The true residual is never quite the recurred one; aiming a little low saves a leg of one iteration.
  constexpr double aim = 0.95;
  constexpr int solves_in_double = 32;
  const int stalls = std::exchange(stall_count, std::max(stall_count - 1, 0));
  in_double = stalls > 1 || matrix_.library;
  // The means use up part of the target. If they exceed it, the rest is still solved.
  const auto goal = [&] {
    const double share = norms.null_part / target;
    return share < 1 ? target * std::sqrt(1 - share * share) : target;
  };
  int iterations = 0;
  for (bool restart = true; norms.residual > goal() && iterations < max_iterations;) {
    const int left = max_iterations - iterations;
    const double before = norms.residual, wanted = aim * goal() / before;
    const Leg leg = in_double ? run_leg(double_, restart, before, std::max(wanted, double_reduction), left)
                              : run_leg(single_, restart, before, std::max(wanted, single_reduction),
                                        std::min(left, single_iterations));
    iterations += std::max(leg.iterations, 1);
    norms = measure();
    const bool follows = norms.residual <= 3 * leg.reduction * before;
    restart = leg.broke_down || !follows;
    if (!restart || norms.residual <= goal()) continue;
    if (!in_double) {
      // Rounding a smooth solution leaves a rough residual, which a second leg removes as well as double would.
      in_double = leg.broke_down || !(norms.residual < 0.1 * before);
      if (in_double) stall_count = stalls == 0 ? 1 : solves_in_double;

    } else if (leg.broke_down && follows) {
      refuse("the matrix is indefinite: conjugate gradients met a direction without positive energy");
    } else if (!(norms.residual < 0.5 * before)) {
      break;  // Round-off allows no better.
    }
  }
  return iterations;
}

}  // namespace thalweg
