// Integrates convection and diffusion of one field over a step.
//
// With the fluxes frozen the equation is linear, dx/dt = A x + f, and four Runge-Kutta stages are Horner's rule for
// the increment dt phi(dt A) k, where k = A x + f and phi(z) = 1 + z/2 + z^2/6 + z^3/24. Where diffusion D is implicit,
// only convection C stays in phi: the increment is dt S [a + (phi(dt C) - a) S] k, with S near inverse(1 - g dt D) and
// g = 1 - sqrt(1/2). An exact S would take a = g; we take the a that makes the step second order with the S we have.
// That damps stiff modes, and keeps the explicit limit on convection.
#pragma once

#include <optional>

#include "flow/archive.hpp"
#include "flow/fourth_order.hpp"
#include "flow/kernels/transport_kernels.hpp"
#include "flow/stiffness.hpp"

namespace thalweg {

/// Of dt times the diffusive rate. An implicit step then takes some 20,000 passes.
inline constexpr double stiffest_step = 1e7;

template <class Value>
class Transport {
 public:
  /// Backflow at the `open` nodes, if given, is damped.
  Transport(Grid& grid, Constraints constraints, const Stiffness& stiffness, bool fourth_order,
            View<const Flag> open = {});

  /// Finds the rate of change k of a field whose ghosts are current. It is zero at fixed nodes, for the caller to set.
  Array<Value>& begin(const Equation<Value>& equation, const Array<Value>& field, bool implicit);
  /// out = increment + offset, whose fourth term must be free.
  void integrate(double dt, Blend<Value> offset, Array<Value>& out);
  /// The mean over time of a third-order explicit step, less the field. It is stable as far as upwinding is monotone.
  void mean_increment(double dt, Array<Value>& out)
    requires std::is_same_v<Value, Stage<Value>>;

  [[nodiscard]] const Array<Value>& rate() const { return rate_; }
  /// What holds a fixed node in place depends on its last rate.
  void archive(Archive& archive, const std::string& name) { archive.nodal(name + "_rate", rate_); }

 private:
  using Stages = Array<Stage<Value>>;

  /// out = scale A x + offset.
  template <class Out>
  void apply(Stages& x, double scale, const Blend<Out>& offset, Array<Out>& out);
  /// (1 + z/3 + z^2/12) k, so that phi(z) k = k + z/2 times it.
  Stages& inner_stages(double dt, Stages& k);
  /// Solves (1 - weight D) smoothed = b.
  void solve_diffusion(double weight, Stages& b);

  Grid* grid_;
  Constraints constraints_;
  View<const double> scaling_;
  View<const Flag> open_;
  CarrierFlux flux_;
  Array<float> rates_, sink_;
  Array<Value> rate_;
  Stages first_stage_, stage_, other_stage_;

  std::optional<FourthOrder<Value, Value>> fourth_order_of_field_;
  std::optional<FourthOrder<Value, Stage<Value>>> fourth_order_of_stage_;
  Array<Value> correction_;

  bool implicit_ = false;
  double diffusion_bound_ = 0;
  Array<float> diffusion_rates_;
  Stages smoothed_;
};

}  // namespace thalweg
