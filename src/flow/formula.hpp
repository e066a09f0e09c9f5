// Expressions evaluated in kernels: at given points, on the nodes of a boundary, or as a source in the volume.
#pragma once

#include <optional>

#include "flow/expression.hpp"
#include "flow/grid.hpp"
#include "flow/kernels/boundary_kernels.hpp"

namespace thalweg {

template <class Value>
using ExpressionOf = std::conditional_t<std::is_same_v<Value, Vector>, VectorExpression, Expression>;

template <class Value>
class Formula {
 public:
  /// Collective. Evaluates it at time zero, and refuses values that are not finite.
  Formula(const Grid& grid, const ExpressionOf<Value>& expression, std::span<const Vector> positions);

  void evaluate(double time);
  [[nodiscard]] Array<Value>& values() { return values_; }
  [[nodiscard]] const Array<Value>& values() const { return values_; }
  [[nodiscard]] const Array<Vector>& positions() const { return positions_; }
  [[nodiscard]] bool is_unsteady() const { return unsteady_; }

 private:
  Executor* executor_;
  Array<Instruction> code_;
  Vec3<int> ends_ = {};
  Array<Vector> positions_;
  Array<Value> values_;
  bool unsteady_;
};

/// An expression at time zero at every owned node.
template <class Value>
Array<Value> evaluate_everywhere(const Grid& grid, const ExpressionOf<Value>& expression) {
  Array<Value> field = grid.nodal<Value>();
  if (!expression.is_zero()) field.copy_from(Formula<Value>(grid, expression, grid.positions()).values(), grid.owned());
  return field;
}

/// The values that one boundary prescribes. It sets the first `governed` of its nodes; other boundaries set the rest.
template <class Value>
class Prescribed : public Formula<Value> {
 public:
  Prescribed(const Grid& grid, const ExpressionOf<Value>& expression, std::span<const Index> nodes, Index governed);

  /// The rate of change that takes `field` to the values in `duration`.
  void set_rate(const Array<Value>& field, double duration, Array<Value>& rate) const {
    scatter(field, 1 / duration, rate);
  }
  void impose(Array<Value>& field) const { scatter({}, 1, field); }

 private:
  void scatter(View<const Value> from, double scale, View<Value> to) const;

  const Grid* grid_;
  Array<Index> nodes_;
  Index governed_;
};

template <class Value>
class VolumeSource {
 public:
  VolumeSource(const Grid& grid, const ExpressionOf<Value>& expression);
  /// Has at most its first term.
  [[nodiscard]] Blend<Value> at(double time);

 private:
  ExpressionOf<Value> expression_;
  std::optional<Formula<Value>> formula_;  ///< None where the source is the same everywhere.
};

}  // namespace thalweg
