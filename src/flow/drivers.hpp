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

 private:
  struct Driver {
    VectorExpression formula;
    std::vector<Vector> positions;
  };
  std::vector<Driver> drivers_;
};

}  // namespace thalweg
