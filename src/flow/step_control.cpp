#include "flow/step_control.hpp"

namespace thalweg {
namespace {

constexpr double growth_limit = 1.25, shrink_limit = 0.5;
constexpr double implicit_cost = 2;       // of a step, against an explicit one
constexpr double implicit_reach = 500;    // explicit steps
constexpr double implicit_change = 0.1;   // of the fields' norm in one step
constexpr double splitting_error = 0.02;  // of the velocity in one step
constexpr double longest_step = 1e30;     // where nothing moves or diffuses
constexpr double jump_margin = 1e-3;      // of a step, or of the time to another jump
constexpr double landing_slack = 1e-6;    // of a step: rounding must not leave a sliver

}  // namespace

double StepControl::explicit_limit(const FlowRates& rates) const {
  const double rate = std::hypot(rates.convection, rates.diffusion, 4 * stable_radius * rates.buoyancy);
  return std::min(settings_.safety * stable_radius / rate, longest_step);
}

double StepControl::convective_limit(const FlowRates& rates) const {
  return explicit_limit({.convection = rates.convection, .buoyancy = rates.buoyancy});
}

// Relaxation costs energy in proportion to its time, so a shorter step gets a shorter one. The dependence is quadratic,
// which leaves the order in time alone.
double StepControl::relaxation_time(const FlowRates& rates, double nominal) const {
  const double least = 0.1 * explicit_limit({rates.convection, rates.diffusion / 4, rates.buoyancy});
  return least + 0.15 * nominal * std::min(1.0, nominal / convective_limit(rates));
}

double StepControl::automatic_step(double time, const FlowRates& rates) const {
  const double explicit_step = explicit_limit(rates);
  // Nothing is known yet of how fast the flow changes, and a fluid at rest may set no scale at all.
  if (last_nominal_ == 0) {
    const bool gently = driven_ || explicit_step == longest_step;
    const double gentle_step = std::max(std::min(1e-3 * explicit_step, 1e-4), 10 * least_share_of_time * time);
    return gently ? std::min(gentle_step, 0.25 * explicit_step) : 0.25 * explicit_step;
  }
  // While diffusion changes the flow, the step shrinks with the mesh's spacing, and its error as fast as the mesh's.
  const double resolving = 0.5 / std::sqrt(rates.diffusion * std::min(rates.change, rates.broad_diffusion));
  const double implicit_step = std::min({convective_limit(rates), implicit_reach * explicit_step,
                                         settings_.safety * std::min(resolving, implicit_change / rates.change)});
  const double worthwhile = settings_.diffusion == Diffusion::automatic ? implicit_cost : 1;
  const bool implicit = settings_.diffusion != Diffusion::always_explicit && implicit_step > worthwhile * explicit_step;
  const double accurate_step = settings_.safety * std::sqrt(splitting_error / rates.splitting);
  return std::min(implicit ? implicit_step : explicit_step,
                  std::clamp(accurate_step, shrink_limit * last_nominal_, growth_limit * last_nominal_));
}

// A jump or a kink is never resolved, so the step shrinks only so far, and then crosses it.
double StepControl::following_drivers(double time, double dt, const FlowRates& rates) const {
  const double shortest =
      std::max({1e-3 * dt, shrink_limit * last_nominal_, std::min(1e-3 * time, 0.05 * explicit_limit(rates))});
  while (dt > shortest && !drivers_.are_resolved(time, dt / settings_.safety)) dt = std::max(0.9 * dt, shortest);
  return dt;
}

// One step ends just before a jump, and a very short one has it in its middle. So even a brief pulse counts in full.
double StepControl::stop_at_jump(double time, double until, double nominal) const {
  const std::vector<double> jumps = drivers_.jumps(std::max(0.0, time - nominal), time + 2 * nominal);
  const auto next = std::ranges::lower_bound(jumps, time - landing_slack * nominal);
  if (next == jumps.end()) return until;
  double margin = jump_margin * nominal;
  if (next != jumps.begin()) margin = std::min(margin, jump_margin * (next[0] - next[-1]));
  if (next + 1 != jumps.end()) margin = std::min(margin, jump_margin * (next[1] - next[0]));
  margin = std::max(margin, 10 * landing_slack * nominal);
  const double ahead = *next - time;
  const double stop = ahead > 4 * margin ? *next - margin : time + std::max(2 * ahead, margin);
  return stop < until - 0.1 * margin ? stop : until;
}

Step StepControl::plan(double time, double until, const FlowRates& rates) const {
  Step step{.start = time,
            .nominal = settings_.dt ? *settings_.dt : following_drivers(time, automatic_step(time, rates), rates)};
  if (!settings_.dt) until = stop_at_jump(time, until, step.nominal);
  const double remaining = until - time, steps_left = std::ceil(remaining / step.nominal - landing_slack);
  if (steps_left <= 1) {
    step.dt = remaining;
  } else {
    step.dt = settings_.dt || steps_left > 8 ? step.nominal : remaining / steps_left;
  }
  step.end = steps_left <= 1 ? until : time + step.dt;
  const double relaxations = step.dt / relaxation_time(rates, step.nominal);
  step.memory = std::exp(-relaxations);
  step.renewal = -std::expm1(-relaxations) / relaxations;
  step.anticipation = step.memory * step.dt * std::min(step.dt, last_dt_);
  return step;
}

Step StepControl::trial(double time, const FlowRates& rates) const {
  double dt = 0.01 * std::min(explicit_limit(rates), settings_.dt.value_or(automatic_step(time, rates)));
  if (const auto jumps = drivers_.jumps(time, time + dt); !jumps.empty())
    dt = std::max(0.5 * (jumps[0] - time), 1e-3 * dt);
  return {.start = time, .end = time + dt, .dt = dt, .nominal = HUGE_VAL, .memory = 1};
}

void StepControl::accept(const Step& step) {
  last_nominal_ = step.nominal;
  last_dt_ = step.dt;
}

bool StepControl::allows(const Step& step, double cfl) {
  if (cfl <= (settings_.dt ? hopeless_radius : 2 * stable_radius)) return true;
  if (!settings_.dt) last_nominal_ = step.dt / cfl;
  return false;
}

void StepControl::archive(Archive& archive) {
  archive.number("nominal_step", last_nominal_);
  archive.number("dt", last_dt_);
}

bool StepControl::is_implicit(double dt, double convection, double diffusion) const {
  if (settings_.diffusion != Diffusion::automatic)
    return settings_.diffusion == Diffusion::always_implicit && diffusion > 0;
  return dt * diffusion > 1 && dt * std::hypot(convection, diffusion) > 1.02 * stable_radius;
}

}  // namespace thalweg
