// The formulas in t that drive a flow, sampled at a few nodes to tell how long a step may be.
#pragma once

#include "flow/boundaries.hpp"

namespace thalweg {

class Drivers {
 public:
  /// Collective. The nodes are the same on any number of ranks.
  Drivers(const Grid& grid, const Boundaries& boundaries, const FlowSettings& settings);

  /// Whether each formula keeps close to a straight line over the step; a sine then has 50 steps a period.
  [[nodiscard]] bool are_resolved(double start, double dt) const;
  /// The times from `start` to `end` at which a formula jumps, in order. Two of one comparison may be missed if they
  /// are within a few thousandths of the interval.
  [[nodiscard]] std::vector<double> jumps(double start, double end) const;
  /// Whether one of those jumps is of a force or a velocity.
  [[nodiscard]] bool jolt_fluid(double start, double end) const;
  /// Whether no formula is going to change much after this time. Only for a case that asks for a steady state.
  [[nodiscard]] bool have_settled(double time) const { return time >= last_change_; }
  /// Fails with the place of a formula that has no finite value for a step, which takes sources in its middle and
  /// boundary values at its end.
  void require_finite(double middle, double end) const;

 private:
  enum class Kind { force, boundary_velocity, scalar_source, boundary_scalar };
  struct Driver {
    Kind kind;
    VectorExpression formula;
    std::vector<Vector> positions;
    std::vector<Expression> switches;

    /// Appends the jumps between two times, at most one for each switch.
    void add_jumps(double before, double after, std::vector<double>& times) const;
    /// The same for any number of jumps.
    void find_jumps(double start, double end, std::vector<double>& times) const;
    [[nodiscard]] double last_change() const;
  };

  int dimension_;
  double last_change_ = 0;
  std::vector<Driver> drivers_;
};

}  // namespace thalweg
