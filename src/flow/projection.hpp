// The projection, which keeps the fluxes balanced at every node.
#pragma once

#include "deflation/pressure_solver.hpp"
#include "flow/boundaries.hpp"
#include "flow/fields.hpp"
#include "flow/hydrostatics.hpp"
#include "flow/kernels/forcing_kernels.hpp"
#include "flow/kernels/projection_kernels.hpp"
#include "flow/step_control.hpp"
#include "flow/totals.hpp"

namespace thalweg {

/// Each node's pair fluxes: their sum, and the sum of their magnitudes.
struct FluxSums {
  Buffer<double> net, gross;
};

class Projection {
 public:
  Projection(Grid& grid, const DualMesh& dual, const Boundaries& boundaries, const PressureSettings& settings,
             FlowFields& fields, Totals& totals);

  /// Finds the pressure that holds as much of this load up as a pressure can; see Hydrostatics.
  void find_hydrostatics(const Load& load);
  /// Leaves the fields only that pressure, and no trends.
  void forget_pressure();

  /// To be filled with the predicted increment of the velocity, plus carried_offset().
  [[nodiscard]] Array<Vector>& carried() { return carried_; }
  [[nodiscard]] Blend<Vector> carried_offset(const Step& step);
  /// Makes the pressure's equation, and gives the CFL number of the prediction. Fails if that is not finite.
  double prepare(const Step& step);
  [[nodiscard]] std::string place_of_fastest_prediction() const;
  /// Finds the pressure, and changes no field. Fails if the solver does not converge.
  SolveReport solve() { return solve(rtol_); }
  /// Takes that pressure, and corrects the fluxes and the velocity.
  void correct(const Step& step);
  /// Takes that pressure and its gradient alone.
  void adopt_pressure(const Step& step);
  /// Makes the first fluxes from the velocity, which loses its divergent part.
  void project_initial();

  /// Once the totals have been fetched.
  [[nodiscard]] Motion motion(const Step& step, bool load_varies) const;
  [[nodiscard]] FluxSums flux_sums();
  void archive(Archive& archive, bool with_hydrostatics);

 private:
  SolveReport solve(double rtol);
  void list_outlet(const DualMesh& dual);
  void balance_outlet();
  [[nodiscard]] FluxPredictor predictor();

  Grid* grid_;
  const Boundaries* boundaries_;
  FlowFields* fields_;
  Totals* totals_;
  int slot_;
  double rtol_;
  PressureSolver solver_;
  Hydrostatics hydrostatics_;
  Array<Vector> carried_;
  Array<double> excess_, source_, solution_;
  Array<Index> outlet_nodes_, leaking_nodes_;
  Array<double> leaks_;  ///< The weights that tie a node to outlet nodes.
  double total_leak_ = 0, total_source_ = 0, round_off_ = 0;
};

}  // namespace thalweg
