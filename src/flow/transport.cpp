#include "flow/transport.hpp"

#include <numbers>

namespace thalweg {

// Gershgorin's bound holds under any positive scaling of the nodes; power iteration on |A| leads to the best one.
Stiffness::Stiffness(const Grid& grid, const DualMesh& dual, const Buffer<Flag>& kinds) {
  const auto is_free = [&](Index node) { return kinds[node] != Constraints::fixed; };
  Buffer<double> scaling(grid.mesh().nodes()), bounds(grid.owned());
  for (Index node = 0; node < grid.owned(); ++node)
    scaling[node] = is_free(node) ? 1 / std::sqrt(dual.volumes[node]) : 0;
  for (int iteration = 0; iteration < 3; ++iteration) {
    grid.mesh().halo.fill_ghosts(scaling);
    parallel_for(grid.owned(), [&](Index node) {
      double bound = 0;
      for (Offset entry = dual.pairs.offsets[node]; entry < dual.pairs.offsets[node + 1]; ++entry) {
        const double w = dual.weights[entry];
        bound += w + (is_free(node) ? std::abs(w) * scaling[dual.pairs.columns[entry]] / scaling[node] : 0);
      }
      bounds[node] = bound / dual.volumes[node];
    });
    for (Index node = 0; node < grid.owned(); ++node) scaling[node] *= bounds[node];
  }
  for (Index node = 0; node < grid.owned(); ++node)
    if (is_free(node)) largest = std::max(largest, bounds[node]);
  largest = grid.ranks().max(largest);
  nodal = grid.nodal<float>([&](Index node) { return bounds[node]; });
}

template <class Value>
Transport<Value>::Transport(Grid& grid, Constraints constraints, bool fourth_order, View<const Flag> open)
    : grid_(&grid),
      constraints_(constraints),
      open_(open),
      rates_(grid.per_pair<float>()),
      rate_(grid.nodal<Value>()),
      stage_(grid.nodal<Value>()),
      other_stage_(grid.nodal<Value>()),
      fourth_order_(fourth_order) {
  if (open) sink_ = grid.nodal<float>();
  if (!fourth_order) return;
  for (int axis = 0; axis < 3; ++axis) {
    slope_[axis] = grid.nodal<Value>();
    moment_[axis] = grid.nodal<Value>();
  }
  correction_ = grid.nodal<Value>();
}

template <class Value>
Array<Value>& Transport<Value>::begin(const Equation<Value>& equation, const Array<Value>& field, bool implicit) {
  flux_ = equation.flux;
  implicit_ = implicit;
  Equation<Value> whole = equation;
  if (fourth_order_) whole.sources.fourth = {fourth_order_correction(field)};
  grid_->run(EvaluateRate<Value>{grid_->metrics(), constraints_, whole, field, open_, !implicit, rates_, sink_, rate_});
  const bool first_implicit = implicit && !smoothed_.view();
  if (first_implicit) {
    diffusion_rates_ = grid_->per_pair<float>();
    smoothed_ = grid_->nodal<Value>();
  }
  if (first_implicit || (implicit && equation.diffusivity.eddy))
    diffusion_bound_ = grid_->measure(
        grid_->owned(), StoreDiffusionRates{grid_->metrics(), constraints_, equation.diffusivity, diffusion_rates_})[0];
  return rate_;
}

template <class Value>
void Transport<Value>::integrate(double dt, Blend<Value> offset, Array<Value>& out) {
  offset.fourth = {implicit_ ? smoothed_ : rate_, dt};
  if (!implicit_) return apply(inner_stages(dt, rate_), dt * dt / 2, offset, out);
  constexpr double gamma = 1 - std::numbers::sqrt2 / 2;
  solve_diffusion(gamma * dt, rate_, smoothed_);
  apply(inner_stages(dt, smoothed_), dt / 2, {{rate_, gamma}, {smoothed_, 1 - gamma}}, out);
  solve_diffusion(gamma * dt, out, smoothed_);
  grid_->run(StoreBlend<Value>{offset, out});
}

template <class Value>
void Transport<Value>::mean_increment(double dt, Array<Value>& out) {
  grid_->run(StoreBlend<Value>{{{inner_stages(dt, rate_), dt / 2}}, out});
}

template <class Value>
Array<Value>& Transport<Value>::inner_stages(double dt, Array<Value>& k) {
  apply(k, dt / 4, {{k}}, stage_);
  apply(stage_, dt / 3, {{k}}, other_stage_);
  return other_stage_;
}

template <class Value>
void Transport<Value>::apply(Array<Value>& x, double scale, const Blend<Value>& offset, Array<Value>& out) {
  ApplyRates<Value> kernel{grid_->pattern(), constraints_, rates_, sink_, x, {}, scale, offset, out};
  if (!fourth_order_) return grid_->sweep({x}, kernel);
  grid_->exchange({x});
  kernel.extra = fourth_order_correction(x);
  grid_->run(kernel);
}

// Chebyshev iteration (Golub and Varga 1961) needs no reductions, and is the same linear map on any number of ranks.
// It starts from b, which is right for smooth modes, and runs until the stiffest is right to 1%.
template <class Value>
void Transport<Value>::solve_diffusion(double weight, Array<Value>& b, Array<Value>& x) {
  const double spread = weight * diffusion_bound_, relaxation = 2 / (2 + spread), radius = spread / (2 + spread);
  const int iterations =
      std::max(1, static_cast<int>(std::ceil(std::acosh(100 * (1 + spread)) / std::acosh(1 / radius))));
  Array<Value>*current = &b, *previous = &b;
  double omega = 1;
  for (int k = 0; k < iterations; ++k) {
    Array<Value>& next = (iterations - k) % 2 == 1 ? x : stage_;
    const Blend<Value> offset = {{b, omega * relaxation}, {*current, omega * (1 - relaxation)}, {*previous, 1 - omega}};
    grid_->sweep({*current}, ApplyRates<Value>{grid_->pattern(),
                                               constraints_,
                                               diffusion_rates_,
                                               {},
                                               *current,
                                               {},
                                               omega * relaxation * weight,
                                               offset,
                                               next});
    previous = std::exchange(current, &next);
    omega = 1 / (1 - radius * radius * (k == 0 ? 0.5 : omega / 4));
  }
}

template <class Value>
View<const Value> Transport<Value>::fourth_order_correction(View<const Value> x) {
  grid_->run(PrepareFourthOrder<Value>{grid_->metrics(), grid_->edges(), flux_, x, slope_, moment_});
  grid_->sweep({slope_.x, slope_.y, slope_.z, moment_.x, moment_.y, moment_.z},
               CorrectToFourthOrder<Value>{grid_->metrics(), grid_->edges(), flux_, slope_, moment_, correction_});
  return correction_;
}

template class Transport<double>;
template class Transport<Vector>;

}  // namespace thalweg
