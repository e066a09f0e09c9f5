// The part of the pressure that merely holds body forces and buoyancy up.
//
// It can be far larger than what moves the fluid. The projection works on the rest, since the fluxes' departure from
// the velocity and the solver's error both grow with the pressure that it sees. Any potential gives a consistent
// scheme.
#pragma once

#include "flow/fields.hpp"

namespace thalweg {

class Hydrostatics {
 public:
  explicit Hydrostatics(Grid& grid, FlowFields& fields) : grid_(&grid), fields_(&fields) {}

  [[nodiscard]] bool is_on() const { return static_cast<bool>(potential_.view()); }
  void adopt(const Array<double>& potential);
  /// The largest square of its gradient.
  [[nodiscard]] double steepest() const { return steepest_; }

  /// Finds the rest of the fields' pressure and gradient; and sets the fields from that rest.
  void split();
  void join();
  /// Makes it the fields' whole pressure.
  void clear_rest();
  /// The rest. The gradient has current ghosts after split().
  [[nodiscard]] Array<double>& pressure() { return is_on() ? rest_ : fields_->pressure; }
  [[nodiscard]] Array<Vector>& gradient() { return is_on() ? gradient_of_rest_ : fields_->gradient; }

  void archive(Archive& archive);

 private:
  void allocate();
  void differentiate();

  Grid* grid_;
  FlowFields* fields_;
  Array<double> potential_, rest_;
  Array<Vector> slope_, gradient_of_rest_;
  double steepest_ = 0;
};

}  // namespace thalweg
