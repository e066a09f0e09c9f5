#include "flow/projection.hpp"

#include <numeric>

#include "comm/devices/reduction.hpp"
#include "core/timer.hpp"
#include "flow/kernels/monitor_kernels.hpp"
#include "flow/kernels/transport_kernels.hpp"
#include "flow/pressure_matrix.hpp"

namespace thalweg {

Projection::Projection(Grid& grid, const DualMesh& dual, const Boundaries& boundaries, const PressureSettings& settings,
                       FlowFields& fields, Totals& totals)
    : grid_(&grid),
      boundaries_(&boundaries),
      fields_(&fields),
      totals_(&totals),
      slot_(totals.reserve<Correct>()),
      rtol_(settings.rtol),
      solver_(grid.executor(), pressure_matrix(grid.mesh(), dual, boundaries.open()),
              pressure_options(grid.mesh(), settings.solver)),
      hydrostatics_(grid, fields),
      carried_(grid.nodal<Vector>()),
      excess_(grid.per_irregular_pair()),
      source_(grid.nodal<double>()),
      solution_(grid.nodal<double>()) {
  if (boundaries.has_outlet()) list_outlet(dual);
}

void Projection::list_outlet(const DualMesh& dual) {
  const Buffer<Index>& open = boundaries_->open();
  Buffer<Index> outlet, leaking;
  Buffer<double> leaks;
  for (Index node = 0; node < grid_->owned(); ++node) {
    double leak = 0;
    for (Offset entry = dual.pairs.offsets[node]; entry < dual.pairs.offsets[node + 1]; ++entry)
      leak += open[dual.pairs.columns[entry]] * dual.weights[entry];
    if (open[node] != 0) {
      outlet.push_back(node);
    } else if (leak != 0) {
      leaking.push_back(node);
      leaks.push_back(leak);
    }
  }
  total_leak_ = grid_->ranks().sum(std::accumulate(leaks.begin(), leaks.end(), 0.0));
  outlet_nodes_ = {grid_->executor(), outlet};
  leaking_nodes_ = {grid_->executor(), leaking};
  leaks_ = {grid_->executor(), leaks};
}

FluxPredictor Projection::predictor() {
  const Irregularity irregular = grid_->irregularity();
  return {grid_->areas(), irregular.rows, irregular.skipped, carried_, excess_};
}

Blend<Vector> Projection::carried_offset(const Step& step) {
  hydrostatics_.split();
  return {{fields_->velocity, 1 - step.memory},
          {hydrostatics_.gradient(), step.renewal * step.dt},
          {fields_->held_trend, step.anticipation}};
}

void Projection::find_hydrostatics(const Load& load) {
  const ScopedTimer timer("hydrostatics");
  const auto [squares] = grid_->measure(
      grid_->owned(),
      HydrostaticSource{grid_->weights(), grid_->irregularity().normal, boundaries_->device_open(), load, source_});
  // It need not converge. A load without a divergence needs no iteration, and no potential.
  const SolveReport report = solver_.solve(source_, solution_, {0, 1e-10 * std::sqrt(squares)});
  if (report.iterations > 0 || hydrostatics_.is_on()) hydrostatics_.adopt(solution_);
}

double Projection::prepare(const Step& step) {
  const ScopedTimer timer("divergence");
  grid_->sweep({carried_},
               PressureSource{predictor(), grid_->irregularity(), fields_->velocity, hydrostatics_.gradient(),
                              fields_->held_trend, step.dt, step.memory, step.renewal * step.dt, step.anticipation,
                              boundaries_->device_open(), source_},
               grid_->scratch());
  const auto [total_source, squared_fluxes, convective_rate] = grid_->collect<PressureSource>();
  if (!std::isfinite(squared_fluxes))
    fail(ExitCode::solve_failed, "the velocity is not finite at {}", place_of_fastest_prediction());
  total_source_ = total_source;
  round_off_ = 1e-13 * std::sqrt(squared_fluxes) / step.dt;
  return step.dt * convective_rate;
}

std::string Projection::place_of_fastest_prediction() const {
  Buffer<double> speeds;
  for (const Vector& u : carried_.to_host(grid_->owned())) speeds.push_back(magnitude(u));
  return grid_->place_of_peak(speeds);
}

SolveReport Projection::solve(double rtol) {
  const ScopedTimer timer("pressure");
  const Tolerance tolerance = {rtol, round_off_};
  const SolveReport report = solver_.solve(source_, solution_, tolerance);
  if (!report.converged) fail(ExitCode::solve_failed, "pressure: {}", explain_failure(report, tolerance));
  if (total_leak_ > 0) balance_outlet();
  return report;
}

// The residuals that the solver leaves would add up to a loss of mass. Moving the outlet's pressure, by about the
// tolerance, cancels their sum. It is a Galerkin correction, so it also lowers the error.
void Projection::balance_outlet() {
  Executor& executor = grid_->executor();
  const Reduction leaked = grid_->scratch();
  launch(executor, static_cast<Index>(leaks_.size()), SumListed{leaking_nodes_, leaks_, solution_}, leaked);
  reduce_over_ranks(executor, grid_->ranks(), leaked.results, 1);
  launch(executor, static_cast<Index>(outlet_nodes_.size()),
         LevelListed{outlet_nodes_, leaked.results, total_source_, 1 / total_leak_, solution_});
}

void Projection::correct(const Step& step) {
  const ScopedTimer timer("correction");
  FlowFields& fields = *fields_;
  grid_->sweep({solution_},
               Correct{predictor(), boundaries_->constraints(), step.dt, step.memory, 1 - step.renewal,
                       grid_->weights().w, solution_, fields.flux, fields.trend, hydrostatics_.pressure(),
                       fields.velocity, hydrostatics_.gradient(), fields.held_trend},
               {totals_->at(slot_)});
  hydrostatics_.join();
  grid_->exchange({fields.velocity, fields.gradient});
}

void Projection::adopt_pressure(const Step& step) {
  Array<double>& pressure = hydrostatics_.pressure();
  grid_->run(StoreBlend<double>{{{solution_}, {pressure, 1 - step.renewal}}, pressure});
  grid_->sweep({pressure}, ScalarGradient{grid_->areas(), pressure, hydrostatics_.gradient()}, grid_->scratch());
  hydrostatics_.join();
  grid_->exchange({fields_->gradient});
}

void Projection::project_initial() {
  const Step unit = {.dt = 1};
  hydrostatics_.clear_rest();
  carried_.copy_from(fields_->velocity, grid_->owned());
  prepare(unit);
  solve(std::min(rtol_, 1e-6));
  correct(unit);
}

void Projection::forget_pressure() {
  hydrostatics_.clear_rest();
  fields_->held_trend.zero();
  fields_->trend.zero();
}

Motion Projection::motion(const Step& step, bool load_varies) const {
  const auto mean = [&](int slot) { return (*totals_)[slot_ + slot] / grid_->total_volume(); };
  // In a fluid that is nearly at rest under a load, neither the solver's error nor the load's own change must pass for
  // one of the flow.
  const double push = std::pow(step.nominal, 2) * mean(Correct::push);
  const double held_up = std::pow(step.nominal, 2) * (load_varies ? 0.5 : 1e-12) * hydrostatics_.steepest();
  const double scale = mean(Correct::energy) + std::max(rtol_, 0.01) * (push + held_up);
  return {.energy = mean(Correct::energy),
          .change = mean(Correct::change),
          .splitting = scale > 0 ? std::sqrt(mean(Correct::correction) / scale) / step.nominal : 0,
          .push = push,
          .velocity = {mean(Correct::momentum), mean(Correct::momentum + 1), mean(Correct::momentum + 2)},
          .convective_rate = (*totals_)[slot_ + Correct::convective_rate]};
}

FluxSums Projection::flux_sums() {
  Array<double> net = grid_->nodal<double>(), gross = grid_->nodal<double>();
  grid_->run(SumFluxes{grid_->pattern(), fields_->flux, net, gross});
  return {net.to_host(grid_->owned()), gross.to_host(grid_->owned())};
}

void Projection::archive(Archive& archive, bool with_hydrostatics) {
  if (with_hydrostatics) hydrostatics_.archive(archive);
  RecycledState state = archive.is_restoring() ? RecycledState{} : solver_.recycled();
  std::size_t count = state.columns.size();
  archive.number("recycled_columns", count);
  state.columns.resize(count);
  for (std::size_t k = 0; k < count; ++k) archive.nodal(fmt::format("recycled_{}", k), state.columns[k]);
  archive.numbers("recycled_numbers", state.numbers);
  if (archive.holds("recycled_columns")) solver_.restore(state);
}

}  // namespace thalweg
