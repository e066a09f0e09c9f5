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
  /// Whether no formula is going to change much after this time. Only for a case that asks for a steady state.
  [[nodiscard]] bool have_settled(double time) const { return time >= last_change_; }
  /// Fails with the place of a formula that has no finite value for a step.
  void require_finite(double middle, double end) const;

 private:
  struct Driver {
    VectorExpression formula;
    std::vector<Vector> positions;
    bool is_source;  ///< A step takes those in its middle, and boundary values at its end.
  };
  [[nodiscard]] bool differ(double time, double other_time) const;
  [[nodiscard]] double find_last_change() const;

  int dimension_;
  double last_change_ = 0;
  std::vector<Expression> switches_;
  std::vector<Driver> drivers_;
};

}  // namespace thalweg
