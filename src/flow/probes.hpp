// The fields at chosen points, at every step.
#pragma once

#include "flow/fields.hpp"
#include "flow/scalar.hpp"

namespace thalweg {

class Probes {
 public:
  /// Refuses a point outside the mesh.
  Probes(const Grid& grid, const FlowSettings& settings, Totals& totals);

  void measure(const FlowFields& fields, const std::vector<Scalar>& scalars);
  /// NAME.u, NAME.v, NAME.w, NAME.p and one for each scalar, once the totals have been fetched.
  [[nodiscard]] std::vector<Figure> values() const;

 private:
  const Grid* grid_;
  Totals* totals_;
  double density_;
  std::vector<std::string> names_, quantities_;
  int slot_ = 0;
  SlicedEll<double> stencils_;
  Array<double> weights_;
};

}  // namespace thalweg
