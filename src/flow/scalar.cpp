#include "flow/scalar.hpp"

#include "core/timer.hpp"
#include "flow/kernels/monitor_kernels.hpp"
#include "flow/kernels/scalar_kernels.hpp"

namespace thalweg {

Buffer<Flag> Scalar::fixed_nodes(const Boundaries& boundaries, const std::string& name) {
  Buffer<Flag> kinds;
  for (const double area :
       boundaries.areas_on([&](const Patch& patch) { return patch.settings.scalars.contains(name); }))
    kinds.push_back(area > 0 ? Constraints::fixed : Constraints::free);
  return kinds;
}

Scalar::Scalar(Grid& grid, const DualMesh& dual, const Boundaries& boundaries, const Subgrid& subgrid,
               const ScalarSettings& settings)
    : grid_(&grid),
      boundaries_(&boundaries),
      subgrid_(&subgrid),
      settings_(settings),
      kinds_(grid.executor(), fixed_nodes(boundaries, settings.name)),
      stiffness_(grid, dual, fixed_nodes(boundaries, settings.name)),
      source_(grid, settings.source),
      transport_(grid, {kinds_}, stiffness_, settings.scheme == ScalarScheme::fourth_order),
      values_(grid.nodal<double>()),
      next_(evaluate_everywhere<double>(grid, settings.initial)) {
  Buffer<Flag> claimed(grid.owned(), Constraints::free);
  for (const Patch& patch : boundaries.patches()) {
    if (!patch.settings.scalars.contains(settings.name)) continue;
    const Claim claim(patch, claimed);
    prescribed_.emplace_back(grid, patch.settings.scalars.at(settings.name), claim.nodes, claim.governed).impose(next_);
  }
  if (settings.scheme == ScalarScheme::bounded) {
    for (auto* field : {&lead_, &outer_inflow_, &gain_share_, &loss_share_, &substep_}) *field = grid.nodal<double>();
    pair_inflows_ = grid.per_pair<double>();
  }
  values_.copy_from(next_, grid.owned());
  measure_prediction();
  accept(1);
}

bool Scalar::is_unsteady() const {
  return settings_.source.depends_on_time() || std::ranges::any_of(prescribed_, &Prescribed<double>::is_unsteady);
}

Equation<double> Scalar::equation(CarrierFlux flux, double time) {
  return {flux, {settings_.diffusivity, subgrid_->eddy(), 1 / settings_.turbulent_schmidt}, source_.at(time)};
}

double Scalar::diffusive_rate() const {
  return settings_.diffusivity * stiffness_.largest + subgrid_->diffusive_rate() / settings_.turbulent_schmidt;
}

void Scalar::begin(const Equation<double>& equation, const Array<double>& field, double time_left, bool implicit) {
  Array<double>& rate = transport_.begin(equation, field, implicit);
  for (const auto& boundary : prescribed_) boundary.set_rate(field, time_left, rate);
}

void Scalar::predict(const Step& step, CarrierFlux flux, double convective_rate, const StepControl& control) {
  const ScopedTimer timer("scalars");
  for (auto& boundary : prescribed_)
    if (boundary.is_unsteady()) boundary.evaluate(step.end);
  if (settings_.scheme == ScalarScheme::bounded) {
    predict_bounded(step, equation(flux, step.middle()));
  } else {
    begin(equation(flux, step.middle()), values_, step.dt,
          control.is_implicit(step.dt, convective_rate, diffusive_rate()));
    transport_.integrate(step.dt, {{values_}}, next_);
  }
  for (const auto& boundary : prescribed_) boundary.impose(next_);
  measure_prediction();
}

// The monotone scheme allows shorter steps than the flow takes.
void Scalar::predict_bounded(const Step& step, const Equation<double>& equation) {
  constexpr double most_substeps = 1e5;
  const FluxSplit split{grid_->weights(), equation.flux, equation.diffusivity};
  const Constraints constraints{kinds_};
  const double rate = grid_->measure(grid_->owned(), MonotoneRate{split, constraints})[0];
  if (step.dt * rate > most_substeps)
    fail(ExitCode::solve_failed,
         "the time step {:.3g} would take the bounded scalar '{}' {:.3g} substeps, and the limit is {:g}; the scheme "
         "\"central\" takes none",
         step.dt, settings_.name, step.dt * rate, most_substeps);
  const auto substeps = static_cast<std::int64_t>(std::max(1.0, std::ceil(step.dt * rate)));
  const double dt = step.dt / static_cast<double>(substeps);
  const Antidiffusion antidiffusion{pair_inflows_, outer_inflow_, gain_share_, loss_share_};
  Array<double>* field = &values_;
  for (std::int64_t left = substeps; left > 0; --left) {
    Array<double>& out = left % 2 == 1 ? next_ : substep_;
    begin(equation, *field, static_cast<double>(left) * dt, false);
    transport_.mean_increment(dt, lead_);
    grid_->sweep({lead_}, AdvanceMonotone{split, constraints, equation.sources, dt, *field, lead_, antidiffusion, out});
    grid_->sweep({gain_share_, loss_share_},
                 AddAntidiffusion{split.grid.graph, split.grid.volume, constraints, dt, antidiffusion, out});
    if (left > 1) grid_->exchange({out});
    field = &out;
  }
}

void Scalar::measure_prediction() {
  predicted_ = grid_->measure(grid_->owned(), MeasureScalar{grid_->weights().volume, values_, next_, mean_});
  if (std::isfinite(predicted_[MeasureScalar::square])) return;
  Buffer<double> sizes = next_.to_host(grid_->owned());
  for (double& value : sizes) value = std::abs(value);
  fail(ExitCode::solve_failed, "the scalar '{}' is not finite at {}", settings_.name, grid_->place_of_peak(sizes));
}

void Scalar::accept(double dt) {
  std::swap(values_, next_);
  grid_->exchange({values_});
  const auto [amount, square, change] = predicted_;
  mean_ += amount / grid_->total_volume();
  // Against the spread about the mean, so that an offset hides no change. The floor lets a uniform scalar settle.
  const double spread = square + 1e-8 * mean_ * mean_ * grid_->total_volume();
  change_rate_ = change > 0 ? std::sqrt(change / spread) / dt : 0;
  if (!is_buoyant()) return;
  const double steepest = std::sqrt(grid_->measure(grid_->owned(), ScalarGradient{grid_->areas(), values_, {}})[0]);
  buoyancy_rate_ = std::sqrt(magnitude(settings_.buoyancy) * steepest);
}

void Scalar::include_in(FlowRates& rates, double convective_rate) const {
  if (settings_.scheme == ScalarScheme::fourth_order)
    rates.convection = std::max(rates.convection, fourth_order_speedup * convective_rate);
  const double substeps = settings_.scheme == ScalarScheme::bounded ? 8 : 1;
  rates.diffusion = std::max(rates.diffusion, diffusive_rate() / substeps);
  rates.buoyancy = std::hypot(rates.buoyancy, buoyancy_rate_);
  rates.change = std::max(rates.change, change_rate_);
}

std::vector<Figure> Scalar::summary(CarrierFlux flux, double time) {
  const std::string& name = settings_.name;
  std::array<double, 2> extremes = {-HUGE_VAL, -HUGE_VAL};
  for (const double value : values_.to_host(grid_->owned()))
    extremes = {std::max(extremes[0], -value), std::max(extremes[1], value)};
  grid_->ranks().max_each(std::span<double>(extremes));
  std::vector<Figure> numbers = {{{"scalars", name, "mean"}, mean_},
                                 {{"scalars", name, "min"}, -extremes[0]},
                                 {{"scalars", name, "max"}, extremes[1]}};

  Equation<double> balance = equation(flux, time);
  balance.sources.second = {transport_.rate(), -1};
  grid_->run(EvaluateReaction<double>{grid_->weights(), balance, values_, kinds_, next_});
  const Buffer<double> reaction = next_.to_host(grid_->owned());
  const auto is_fixing = [&](const Patch& patch) { return patch.settings.scalars.contains(settings_.name); };
  const Buffer<double> areas = boundaries_->areas_on(is_fixing);
  for (const Patch& patch : boundaries_->patches()) {
    if (!is_fixing(patch)) continue;
    double inflow = 0;
    for (Index k = 0; k < patch.size(); ++k)
      inflow -= reaction[patch.nodes[k]] * patch.areas[k] / areas[patch.nodes[k]];
    numbers.push_back({{"scalars", name, "flux", patch.settings.name}, grid_->ranks().sum(inflow)});
  }
  return numbers;
}

void Scalar::archive(Archive& archive) {
  const std::string prefix = "scalar." + settings_.name;
  archive.nodal(prefix, values_);
  transport_.archive(archive, prefix + ".last");
  archive.number(prefix + ".mean", mean_);
  archive.number(prefix + ".change_rate", change_rate_);
  archive.number(prefix + ".buoyancy_rate", buoyancy_rate_);
}

}  // namespace thalweg
