// What a Flow is made of. flow.cpp steps it, and flow_output.cpp reports on it.
#pragma once

#include "flow/boundary_velocity.hpp"
#include "flow/flow.hpp"
#include "flow/forces.hpp"
#include "flow/forcing.hpp"
#include "flow/probes.hpp"
#include "flow/projection.hpp"
#include "flow/samplers.hpp"
#include "flow/statistics.hpp"

namespace thalweg {

/// What the summary says of all steps so far.
struct RunRecord {
  double pressure_iterations = 0, cfl = 0;  ///< Sums.
  double energy_loss_rate = 0;
  double least_loss_rate = NAN, peak_loss_rate = NAN, peak_loss_time = NAN;
};

struct Flow::Parts {
  Parts(Executor& executor, const LocalMesh& mesh, DualMesh dual, const FlowSettings& flow_settings);

  /// Makes the velocity fit the boundaries, and finds fluxes and a pressure for it.
  void start();
  /// The same from a restored velocity, when the rest of the state was made for other types of boundary.
  void start_again();
  /// Finds the pressure of the present velocity afresh.
  void find_pressure();
  /// Measures forces and probes, and fetches all totals.
  void sample();
  void advance(double until);
  /// Plans and predicts a step, and plans again if it turns out too long.
  Step predict_next(double until);
  void predict(const Step& step);
  void measure(const Step& step, const SolveReport& solve, bool jolted);
  void archive(Archive& archive);
  [[nodiscard]] Diffusivity viscosity() const { return {settings.fluid.viscosity, subgrid.eddy()}; }
  [[nodiscard]] double viscous_rate() const;
  [[nodiscard]] FlowRates rates() const;
  [[nodiscard]] Equation<Vector> momentum_equation(double flux_lead) const;
  /// The momentum equation less the nodes' own acceleration: what is left at a wall is the force on it.
  [[nodiscard]] Equation<Vector> momentum_balance() const;
  void require_sane(const Step& step);

  [[nodiscard]] std::vector<NamedField> state_fields();
  [[nodiscard]] std::vector<NamedField> derived_fields();
  [[nodiscard]] NodalField wall_shear();
  [[nodiscard]] NodalField y_plus();
  [[nodiscard]] NodalField flux_imbalance();
  void add_mass_balance(std::vector<Figure>& numbers);

  FlowSettings settings;
  Grid grid;
  Totals totals;
  Boundaries boundaries;
  BoundaryVelocity boundary_velocity;
  WallGeometry walls;
  NodalStiffness stiffness;
  FlowFields fields;
  Subgrid subgrid;
  std::vector<Scalar> scalars;
  Forcing forcing;
  Forces forces;
  Probes probes;
  Statistics statistics;
  Samplers samplers;
  Transport<Vector> momentum;
  Projection projection;
  StepControl control;

  std::int64_t steps = 0;
  double time = 0;
  Motion motion;
  StepReport report;
  RunRecord record;
};

}  // namespace thalweg
