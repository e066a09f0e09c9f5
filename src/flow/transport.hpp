// Integrates convection and diffusion of one field over a step.
//
// With the fluxes frozen the equation is linear, dx/dt = A x + f, and four Runge-Kutta stages are Horner's rule for
// the increment dt phi(dt A) k, where k = A x + f and phi(z) = 1 + z/2 + z^2/6 + z^3/24. Where diffusion D is implicit,
// only convection C stays in phi: the increment is dt S [g + (phi(dt C) - g) S] k, with S = inverse(1 - g dt D) and
// g = 1 - sqrt(1/2). That is second order, damps stiff modes fully, and keeps the explicit limit on convection.
#pragma once

#include "flow/grid.hpp"
#include "flow/kernels/transport_kernels.hpp"

namespace thalweg {

/// Fourth-order convection has eigenvalues this much larger.
inline constexpr double fourth_order_speedup = 1.4;

/// For each owned node, a bound on the eigenvalues of the Laplacian near it, given which nodes are fixed.
struct Stiffness {
  Stiffness(const Grid& grid, const DualMesh& dual, const Buffer<Flag>& kinds);
  Array<float> nodal;
  double largest = 0;  ///< Among the nodes of all ranks that are not fixed.
};

template <class Value>
class Transport {
 public:
  /// Backflow at the `open` nodes, if given, is damped.
  Transport(Grid& grid, Constraints constraints, bool fourth_order, View<const Flag> open = {});

  /// Finds the rate of change k of a field whose ghosts are current. It is zero at fixed nodes, for the caller to set.
  Array<Value>& begin(const Equation<Value>& equation, const Array<Value>& field, bool implicit);
  /// out = increment + offset, whose fourth term must be free.
  void integrate(double dt, Blend<Value> offset, Array<Value>& out);
  /// The explicit step's mean over time, less the field.
  void mean_increment(double dt, Array<Value>& out);

  [[nodiscard]] const Array<Value>& rate() const { return rate_; }

 private:
  /// out = scale A x + offset.
  void apply(Array<Value>& x, double scale, const Blend<Value>& offset, Array<Value>& out);
  /// (1 + z/3 + z^2/12) k, so that phi(z) k = k + z/2 times it.
  Array<Value>& inner_stages(double dt, Array<Value>& k);
  /// Solves (1 - weight D) x = b.
  void solve_diffusion(double weight, Array<Value>& b, Array<Value>& x);
  View<const Value> fourth_order_correction(View<const Value> x);

  Grid* grid_;
  Constraints constraints_;
  View<const Flag> open_;
  CarrierFlux flux_;
  Array<float> rates_, sink_;
  Array<Value> rate_, stage_, other_stage_;

  bool fourth_order_;
  ArrayTriple<Value> slope_, moment_;
  Array<Value> correction_;

  bool implicit_ = false;
  double diffusion_bound_ = 0;
  Array<float> diffusion_rates_;
  Array<Value> smoothed_;
};

}  // namespace thalweg
