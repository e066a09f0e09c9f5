// An incompressible flow on one executor: its state, its time step and what it measures.
#pragma once

#include <limits>
#include <memory>
#include <string_view>

#include "core/csr.hpp"
#include "device/executor.hpp"
#include "flow/results.hpp"
#include "flow/settings.hpp"
#include "host/local_mesh.hpp"

namespace thalweg {

struct StepReport {
  double dt = 0;
  double cfl = 0;
  double kinetic_energy = 0;  ///< The volume mean of u.u / 2.
  int pressure_iterations = 0;
  double pressure_residual = 0;
  bool steady = false;  ///< The case asks to stop at a steady state, and this is it.
};

/// Calls that do more than return a number are collective, and throw on all ranks or none.
class Flow {
 public:
  /// Refuses settings that do not fit the mesh, and projects the initial velocity. `mesh` must outlive the flow.
  Flow(Executor& executor, const LocalMesh& mesh, const FlowSettings& settings);
  ~Flow();

  /// Takes one step. It does not pass `until`, and after the step that reaches it, time() == until.
  /// If it fails, with ExitCode::solve_failed, the fields are still those of the step before.
  void advance(double until = std::numeric_limits<double>::infinity());

  [[nodiscard]] std::int64_t steps() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] const StepReport& last_step() const;

  /// What the last step measured, with the same names each time. Does not communicate.
  [[nodiscard]] std::vector<SeriesRow> series() const;
  /// Figures of the whole run under dotted names, such as "kinetic_energy", "pressure_iterations_mean" and
  /// "forces.NAME.strouhal". The names are the same at any step; a figure that is not known yet is NaN.
  [[nodiscard]] std::vector<Figure> summary();
  /// Line samples and plane averages of the present state. The same on every rank.
  [[nodiscard]] std::vector<SampleTable> samples();

  /// "velocity", "pressure", and what the case adds: scalars, eddy viscosity, statistics.
  [[nodiscard]] std::vector<std::string> state_field_names() const;
  /// Computed on request: vorticity, Q, wall shear, y+ and the imbalance of the fluxes.
  [[nodiscard]] std::vector<std::string> derived_field_names() const;
  [[nodiscard]] NodalField field(std::string_view name);

  /// The number of neighbours of each owned node, which lays out FlowState::pairs.
  [[nodiscard]] Buffer<Index> neighbour_counts() const;
  [[nodiscard]] FlowState save();
  /// Takes whichever parts of `state` this case has a use for; the others stay as they started.
  /// If a boundary has another type or wall law by now, the velocity is projected as an initial one would be.
  void restore(const FlowState& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thalweg
