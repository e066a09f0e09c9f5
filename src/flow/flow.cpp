#include "flow/flow.hpp"

#include "core/thread_team.hpp"
#include "core/timer.hpp"
#include "flow/flow_parts.hpp"
#include "flow/memory_need.hpp"

namespace thalweg {
namespace {

bool is_driven(const FlowSettings& settings, const BoundaryVelocity& boundary_velocity,
               const std::vector<Scalar>& scalars) {
  return boundary_velocity.is_unsteady() || !settings.fluid.body_force.is_zero() || settings.fluid.bulk_velocity ||
         std::ranges::any_of(scalars, [](const Scalar& scalar) { return scalar.is_buoyant() || scalar.is_unsteady(); });
}

}  // namespace

Flow::Parts::Parts(Executor& executor, const LocalMesh& mesh, DualMesh dual, const FlowSettings& flow_settings)
    : settings(flow_settings),
      grid(executor, mesh, dual),
      totals(grid),
      boundaries(grid, dual, settings),
      boundary_velocity(grid, dual, boundaries, settings.source),
      walls(grid, dual, boundaries),
      stiffness(grid, dual, boundaries.kinds()),
      fields(grid, evaluate_everywhere<Vector>(grid, settings.initial.velocity)),
      subgrid(grid, settings, boundaries, walls, stiffness, totals),
      scalars([&] {
        std::vector<Scalar> all;
        for (const auto& scalar : settings.scalars) all.emplace_back(grid, dual, boundaries, subgrid, scalar);
        return all;
      }()),
      forcing(grid, boundaries, settings, stiffness, scalars),
      forces(grid, boundaries, settings, totals),
      probes(grid, settings, totals),
      statistics(grid, settings),
      samplers(grid, settings),
      momentum(grid, boundaries.constraints(), stiffness, settings.convection.fourth_order,
               boundaries.has_outlet() ? boundaries.device_open() : View<const Flag>{}),
      projection(grid, dual, boundaries, settings.pressure, fields, totals),
      control(settings.step, Drivers(grid, boundaries, settings), is_driven(settings, boundary_velocity, scalars)) {}

void Flow::Parts::start() {
  grid.run(Constrain{boundaries.constraints(), fields.velocity});
  boundary_velocity.impose(fields.velocity);
  projection.project_initial();
  subgrid.update(fields.velocity);
  totals.fetch();
  motion = projection.motion({.nominal = 1}, false);
  motion.change = motion.splitting = 0;
  report.kinetic_energy = motion.energy;
  subgrid.collect();
  find_pressure();
}

// The next step needs a pressure, to be as accurate as the others. Walls make it depend on the last guess; the first
// guess is exact for a fluid at rest.
void Flow::Parts::find_pressure() {
  const Step trial = control.trial(time, rates());
  motion.push = 0;
  // Buoyancy takes the scalars' prediction.
  for (Scalar& scalar : scalars) scalar.stand_still();
  forcing.update(trial, fields, motion, scalars, viscosity());
  if (forcing.has_load()) projection.find_hydrostatics(forcing.load());
  projection.forget_pressure();
  for (int guess = 0; guess < 3 && !control.is_jolt(trial); ++guess) {
    predict(trial);
    projection.prepare(trial);
    projection.solve();
    projection.adopt_pressure(trial);
  }
  sample();
}

void Flow::Parts::sample() {
  forces.measure(momentum_balance(), fields);
  probes.measure(fields, scalars);
  totals.fetch();
}

void Flow::Parts::start_again() {
  boundary_velocity.move_to(time);
  subgrid.forget();
  report.steady = false;
  start();
}

void Flow::Parts::advance(double until) {
  const Step step = predict_next(until);
  const SolveReport solve = projection.solve();
  // Up to here a failure leaves the fields as they were.
  boundary_velocity.impose(fields.velocity);
  projection.correct(step);
  for (Scalar& scalar : scalars) scalar.accept(step.dt);
  subgrid.update(fields.velocity);
  // The pressure and the rates of a jump are an impulse: no guide to the next step, and no sample of the flow.
  const bool jolted = control.is_jolt(step);
  measure(step, solve, jolted);
  control.accept(step);
  time = step.end;
  ++steps;
  if (jolted) find_pressure();
  statistics.accumulate(step, fields, scalars);
  forces.collect(time);
}

Step Flow::Parts::predict_next(double until) {
  for (int attempt = 0;; ++attempt) {
    const Step step = control.plan(time, until, rates());
    require_sane(step);
    control.drivers().require_finite(step.middle(), step.end);
    predict(step);
    const double cfl = projection.prepare(step);
    if (control.allows(step, cfl)) return step;
    if (settings.step.dt || attempt == 20)
      fail(ExitCode::solve_failed,
           "the time step {:.3g} is too large: the CFL number would be {:.3g}, with the fastest flow at {}", step.dt,
           cfl, projection.place_of_fastest_prediction());
  }
}

void Flow::Parts::predict(const Step& step) {
  const double convection = rates().convection, dt = step.dt;
  // Fluxes from the middle of the step would let gravity waves grow. Those of dt / (2 cos phase) hold the fastest
  // level.
  const double phase = std::min(1.0, dt * rates().buoyancy), lead = dt / 2 * (1 + 0.7 * phase * phase);
  for (Scalar& scalar : scalars) scalar.predict(step, fields.flux_ahead(lead), convection, control);
  const ScopedTimer timer("momentum");
  forcing.update(step, fields, motion, scalars, viscosity());
  // A solve for each step would double its cost, so the hydrostatic part lags until the rest outweighs the flow.
  constexpr double most_push = 0.04;
  if (forcing.load_varies() && motion.push > most_push * motion.energy) projection.find_hydrostatics(forcing.load());
  auto& rate =
      momentum.begin(momentum_equation(dt / 2), fields.velocity, control.is_implicit(dt, convection, viscous_rate()));
  boundary_velocity.set_rate(step.end, fields.velocity, dt, rate);
  momentum.integrate(dt, projection.carried_offset(step), projection.carried());
}

void Flow::Parts::measure(const Step& step, const SolveReport& solve, bool jolted) {
  const ScopedTimer timer("monitors");
  sample();
  const Motion before = std::exchange(motion, projection.motion(step, forcing.load_varies()));
  if (!jolted) forcing.accept(step, before, motion);
  subgrid.collect();

  report = {step.dt, step.dt * motion.convective_rate, motion.energy, solve.iterations, solve.residual};
  // While the step is still growing from a gentle start, the flow may only seem steady.
  report.steady = settings.step.steady && rates().change < *settings.step.steady && !control.is_starting(step) &&
                  control.drivers().have_settled(step.start);
  record.pressure_iterations += solve.iterations;
  record.cfl += report.cfl;
  if (jolted) return;
  record.energy_loss_rate = (before.energy - motion.energy) / step.dt;
  record.least_loss_rate = std::fmin(record.least_loss_rate, record.energy_loss_rate);
  record.peak_loss_rate = std::fmax(record.peak_loss_rate, record.energy_loss_rate);
  if (record.peak_loss_rate == record.energy_loss_rate) record.peak_loss_time = step.middle();
}

double Flow::Parts::viscous_rate() const {
  return settings.fluid.viscosity * stiffness.largest + subgrid.diffusive_rate();
}

FlowRates Flow::Parts::rates() const {
  FlowRates fastest{
      .convection = (settings.convection.fourth_order ? fourth_order_speedup : 1) * motion.convective_rate,
      .diffusion = viscous_rate(),
      .change = motion.change > 0 ? std::sqrt(motion.change / motion.energy) / report.dt : 0,
      .splitting = motion.splitting};
  double diffusivity = settings.fluid.viscosity;
  for (const Scalar& scalar : scalars) {
    scalar.include_in(fastest, motion.convective_rate);
    diffusivity = std::max(diffusivity, scalar.settings().diffusivity);
  }
  fastest.broad_diffusion = 100 * diffusivity / std::pow(grid.total_volume(), 2.0 / grid.mesh().dimension);
  return fastest;
}

Equation<Vector> Flow::Parts::momentum_equation(double flux_lead) const {
  Blend<Vector> sources = forcing.acceleration();
  sources.second = {fields.gradient, -1};
  sources.third = {subgrid.force()};
  return {fields.flux_ahead(flux_lead), viscosity(), sources};
}

Equation<Vector> Flow::Parts::momentum_balance() const {
  Equation<Vector> balance = momentum_equation(0);
  balance.sources.fourth = {momentum.rate(), -1};
  return balance;
}

void Flow::Parts::require_sane(const Step& step) {
  if (settings.step.diffusion == Diffusion::always_explicit &&
      step.dt * rates().diffusion > 2 * StepControl::stable_radius)
    fail(ExitCode::solve_failed, "the time step {:.3g} is too large for explicit diffusion, whose limit is {:.3g}",
         step.dt, StepControl::stable_radius / rates().diffusion);
  if (step.dt * rates().diffusion > stiffest_step)
    fail(ExitCode::solve_failed, "the time step {:.3g} is too large even for implicit diffusion, whose limit is {:.3g}",
         step.dt, stiffest_step / rates().diffusion);
  const double cfl = step.dt * motion.convective_rate;
  const bool too_long = cfl > StepControl::hopeless_radius,
             collapsed = step.nominal < StepControl::least_share_of_time * time;
  if (!too_long && !collapsed) return;
  Buffer<double> speeds = projection.flux_sums().gross;
  for (Index node = 0; node < grid.owned(); ++node) speeds[node] /= grid.volumes()[node];
  fail(ExitCode::solve_failed, "the time step {:.3g} is {}: the CFL number is {:.3g} at {}", step.dt,
       too_long ? "too large" : "too small to go on", cfl, grid.place_of_peak(speeds));
}

void Flow::Parts::archive(Archive& archive) {
  archive.number("steps", steps);
  archive.number("time", time);
  archive.number("steady", report.steady);
  const std::pair<const char*, double*> numbers[] = {{"dt", &report.dt},
                                                     {"cfl", &report.cfl},
                                                     {"energy", &motion.energy},
                                                     {"energy_of_change", &motion.change},
                                                     {"splitting", &motion.splitting},
                                                     {"push", &motion.push},
                                                     {"mean_u", &motion.velocity.x},
                                                     {"mean_v", &motion.velocity.y},
                                                     {"mean_w", &motion.velocity.z},
                                                     {"convective_rate", &motion.convective_rate},
                                                     {"pressure_iterations", &record.pressure_iterations},
                                                     {"cfl_sum", &record.cfl},
                                                     {"energy_loss_rate", &record.energy_loss_rate},
                                                     {"least_loss_rate", &record.least_loss_rate},
                                                     {"peak_loss_rate", &record.peak_loss_rate},
                                                     {"peak_loss_time", &record.peak_loss_time}};
  for (const auto& [name, value] : numbers) archive.number(name, *value);
  fields.archive(archive);
  momentum.archive(archive, "velocity");
  // Other boundaries give the pressure another matrix, and the flow a jolt that calls for a short step.
  if (boundaries.agree_with(archive)) {
    projection.archive(archive, forcing.agrees_with(archive));
    control.archive(archive);
  }
  boundary_velocity.archive(archive);
  subgrid.archive(archive);
  for (Scalar& scalar : scalars) scalar.archive(archive);
  forcing.archive(archive);
  forces.archive(archive, time);
  statistics.archive(archive);
}

Flow::Flow(Executor& executor, const LocalMesh& mesh, const FlowSettings& settings)
    : parts_(std::make_unique<Parts>(executor, mesh, dual_that_fits(executor, mesh, settings), settings)) {
  parts_->start();
}

Flow::~Flow() = default;

void Flow::advance(double until) {
  try {
    with_thread_team([&] { parts_->advance(until); });
  } catch (const Error& error) {
    // Input that turns out bad only now must not cost the steps before it.
    if (error.code() != ExitCode::solve_failed && error.code() != ExitCode::bad_input) throw;
    fail(ExitCode::solve_failed, "step {}, from t = {:.6g}: {}", steps() + 1, time(), error.what());
  }
}

std::int64_t Flow::steps() const { return parts_->steps; }
double Flow::time() const { return parts_->time; }
const StepReport& Flow::last_step() const { return parts_->report; }

Buffer<Index> Flow::neighbour_counts() const {
  Buffer<Index> counts(parts_->grid.owned());
  for (Index node = 0; node < parts_->grid.owned(); ++node) counts[node] = parts_->grid.pairs().length(node);
  return counts;
}

FlowState Flow::save() {
  FlowState state;
  Archive archive = Archive::saving(parts_->grid, state);
  parts_->archive(archive);
  return state;
}

void Flow::restore(const FlowState& state) {
  Parts& parts = *parts_;
  Archive archive = Archive::restoring(parts.grid, state);
  parts.archive(archive);
  if (!parts.boundaries.agree_with(archive)) {
    parts.start_again();
  } else if (!parts.subgrid.is_held_by(archive)) {
    parts.subgrid.forget();
    parts.subgrid.update(parts.fields.velocity);
    parts.totals.fetch();
    parts.subgrid.collect();
  }
  if (!parts.forcing.agrees_with(archive)) parts.find_pressure();
  parts.report.kinetic_energy = parts.motion.energy;
  parts.report.steady = parts.report.steady && parts.rates().change < parts.settings.step.steady.value_or(0);
  parts.probes.measure(parts.fields, parts.scalars);
  parts.totals.fetch();
}

}  // namespace thalweg
