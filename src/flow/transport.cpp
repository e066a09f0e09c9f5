#include "flow/transport.hpp"

#include <algorithm>
#include <numbers>

namespace thalweg {

namespace {

/// Chebyshev iteration on 1 - weight D, whose eigenvalues lie from 1 to 1 + spread (Golub and Varga 1961). It needs no
/// reductions, and is the same linear map on any number of ranks.
struct Chebyshev {
  /// It starts from the right-hand side, which suits smooth modes, and runs until the stiffest is right to 10%.
  explicit Chebyshev(double spread)
      : relaxation(2 / (2 + spread)),
        radius(spread / (2 + spread)),
        iterations(std::max(1, static_cast<int>(std::ceil(std::acosh(10 * (1 + spread)) / std::acosh(1 / radius))))) {}

  /// The share of the first guess's error that smooth modes keep.
  [[nodiscard]] double shortfall() const { return 1 / std::cosh(iterations * std::acosh(1 / radius)); }

  double relaxation, radius;
  int iterations;
};

}  // namespace

template <class Value>
Transport<Value>::Transport(Grid& grid, Constraints constraints, const Stiffness& stiffness, bool fourth_order,
                            View<const Flag> open)
    : grid_(&grid),
      constraints_(constraints),
      scaling_(stiffness.scaling),
      open_(open),
      rates_(grid.per_pair<float>()),
      rate_(grid.nodal<Value>()) {
  if (open) sink_ = grid.nodal<float>();
  if (!fourth_order) return;
  fourth_order_of_field_.emplace(grid);
  fourth_order_of_stage_.emplace(grid);
  correction_ = grid.nodal<Value>();
}

template <class Value>
Array<Value>& Transport<Value>::begin(const Equation<Value>& equation, const Array<Value>& field, bool implicit) {
  flux_ = equation.flux;
  implicit_ = implicit;
  Equation<Value> whole = equation;
  if (fourth_order_of_field_) {
    fourth_order_of_field_->find(flux_, field, correction_);
    whole.sources.fourth = {correction_};
  }
  grid_->run(EvaluateRate<Value>{grid_->weights(), constraints_, whole, field, open_, !implicit, rates_, sink_, rate_});
  const bool first_implicit = implicit && !smoothed_.view();
  if (first_implicit) {
    diffusion_rates_ = grid_->per_pair<float>();
    smoothed_ = grid_->nodal<Stage<Value>>();
  }
  if (first_implicit || (implicit && equation.diffusivity.eddy))
    diffusion_bound_ = std::ranges::min(grid_->measure(
        grid_->owned(),
        StoreDiffusionRates{grid_->weights(), constraints_, equation.diffusivity, scaling_, diffusion_rates_}));
  return rate_;
}

template <class Value>
void Transport<Value>::integrate(double dt, Blend<Value> offset, Array<Value>& out) {
  if (!stage_.view())
    for (Stages* stage : {&first_stage_, &stage_, &other_stage_}) *stage = grid_->nodal<Stage<Value>>();
  Stages& k = first_stage_;
  grid_->run(StoreBlend<Value, Stage<Value>>{{{rate_}}, k});
  if (!implicit_) {
    offset.fourth = {rate_, dt};
    return apply(inner_stages(dt, k), dt * dt / 2, offset, out);
  }
  constexpr double gamma = 1 - std::numbers::sqrt2 / 2;
  const double once = 2 - 0.5 / (gamma * (1 - Chebyshev(gamma * dt * diffusion_bound_).shortfall()));
  solve_diffusion(gamma * dt, k);
  apply(inner_stages(dt, smoothed_), dt / 2, {{k, once}, {smoothed_, 1 - once}}, k);
  solve_diffusion(gamma * dt, k);
  grid_->run(AddIncrement<Value>{constraints_, smoothed_, rate_, dt, offset, out});
}

template <class Value>
void Transport<Value>::mean_increment(double dt, Array<Value>& out)
  requires std::is_same_v<Value, Stage<Value>>
{
  apply(rate_, dt * dt / 6, {{rate_, dt / 2}}, out);
}

template <class Value>
auto Transport<Value>::inner_stages(double dt, Stages& k) -> Stages& {
  apply(k, dt / 4, {{k}}, stage_);
  apply(stage_, dt / 3, {{k}}, other_stage_);
  return other_stage_;
}

template <class Value>
template <class Out>
void Transport<Value>::apply(Stages& x, double scale, const Blend<Out>& offset, Array<Out>& out) {
  ApplyRates<Value, Out> kernel{{grid_->pattern(), rates_}, constraints_, sink_, x, correction_, scale, offset, out};
  if (!fourth_order_of_stage_) return grid_->sweep({x}, kernel);
  grid_->exchange({x});
  fourth_order_of_stage_->find(flux_, x, correction_);
  grid_->run(kernel);
}

template <class Value>
void Transport<Value>::solve_diffusion(double weight, Stages& b) {
  const auto [relaxation, radius, iterations] = Chebyshev(weight * diffusion_bound_);
  const auto rounded = [](double value) { return static_cast<ScalarOf<Stage<Value>>>(value); };
  Stages *current = &b, *previous = &b;
  double omega = 1;
  for (int k = 0; k < iterations; ++k) {
    Stages& next = (iterations - k) % 2 == 1 ? smoothed_ : stage_;
    grid_->sweep({*current}, RelaxDiffusion<Stage<Value>>{{grid_->pattern(), diffusion_rates_},
                                                          constraints_,
                                                          rounded(weight),
                                                          rounded(omega * relaxation),
                                                          rounded(omega - 1),
                                                          b,
                                                          *current,
                                                          *previous,
                                                          next});
    previous = std::exchange(current, &next);
    omega = 1 / (1 - radius * radius * (k == 0 ? 0.5 : omega / 4));
  }
}

template class Transport<double>;
template class Transport<Vector>;

}  // namespace thalweg
