// Chooses the length of each step, and whether diffusion is implicit in it.
#pragma once

#include "flow/archive.hpp"
#include "flow/drivers.hpp"
#include "host/positions.hpp"

namespace thalweg {

/// The fastest rates in the flow, each per unit of time.
struct FlowRates {
  double convection = 0;       ///< Bounds the eigenvalues of the convection operator.
  double diffusion = 0;        ///< The same for diffusion.
  double buoyancy = 0;         ///< The highest frequency of gravity waves.
  double change = 0;           ///< The norm of the fields' last rate of change, over their norm.
  double splitting = 0;        ///< Times dt squared, the share of the velocity that a projection changes.
  double broad_diffusion = 0;  ///< Of the modes that span the domain.
};

struct Step {
  double start = 0, end = 0;
  double dt = 0;
  double nominal = 0;  ///< dt before it was cut to land on a time.
  /// The fluxes depart from the nodal velocity, which keeps the pressure smooth. The departure relaxes over a time that
  /// does not depend on dt, so that the scheme converges in time and a short step makes no spike.
  double memory = 0;   ///< The part of the departure that outlives the step.
  double renewal = 1;  ///< The part of the last pressure that the step finds afresh.
  /// Times FlowFields::held_trend, what constrained nodes would lose to the change of the pressure gradient.
  double anticipation = 0;

  [[nodiscard]] double middle() const { return start + 0.5 * dt; }
};

class StepControl {
 public:
  /// Four Runge-Kutta stages are stable on a half disc of this radius, with a margin.
  static constexpr double stable_radius = 2.5;

  /// Our bounds on eigenvalues are pessimistic, but never by this much.
  static constexpr double hopeless_radius = 3 * stable_radius;

  /// A step shorter than this share of the time reached has collapsed.
  static constexpr double least_share_of_time = 1e-11;

  /// A flow that is `driven` by forces or changing boundaries can outrun its present rates, so it starts gently.
  StepControl(const StepSettings& settings, Drivers drivers, bool driven)
      : settings_(settings), drivers_(std::move(drivers)), driven_(driven) {}

  [[nodiscard]] Step plan(double time, double until, const FlowRates& rates) const;
  /// A very short step, for finding a pressure. It ends before the next jump, unless that is now.
  [[nodiscard]] Step trial(double time, const FlowRates& rates) const;
  [[nodiscard]] bool is_starting(const Step& step) const {
    return driven_ && !settings_.dt && step.nominal > 1.1 * last_nominal_;
  }
  [[nodiscard]] bool is_jolt(const Step& step) const { return drivers_.jolt_fluid(step.start, step.end); }
  void accept(const Step& step);
  /// Whether a step that predicts this CFL number may go on. If not, the next automatic one is shorter.
  bool allows(const Step& step, double cfl);

  [[nodiscard]] bool is_implicit(double dt, double convection, double diffusion) const;
  [[nodiscard]] const Drivers& drivers() const { return drivers_; }
  void archive(Archive& archive);

 private:
  [[nodiscard]] double explicit_limit(const FlowRates& rates) const;
  [[nodiscard]] double convective_limit(const FlowRates& rates) const;
  [[nodiscard]] double relaxation_time(const FlowRates& rates, double nominal) const;
  [[nodiscard]] double automatic_step(double time, const FlowRates& rates) const;

  [[nodiscard]] double following_drivers(double time, double dt, const FlowRates& rates) const;
  /// Where a step should end for the sake of the next jump in a formula; `until` if that comes first.
  [[nodiscard]] double stop_at_jump(double time, double until, double nominal) const;

  StepSettings settings_;
  Drivers drivers_;
  bool driven_;
  double last_nominal_ = 0, last_dt_ = 0;
};

}  // namespace thalweg
