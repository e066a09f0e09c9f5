#include "flow/formula.hpp"
#include "host/positions.hpp"

namespace thalweg {
namespace {

std::vector<const Expression*> components_of(const Expression& expression) { return {&expression}; }
std::vector<const Expression*> components_of(const VectorExpression& vector) {
  return {&vector.x, &vector.y, &vector.z};
}
double component_of(double value, int /*axis*/) { return value; }
double component_of(const Vector& value, int axis) { return value[axis]; }

Buffer<Vector> positions_of(const Grid& grid, std::span<const Index> nodes) {
  Buffer<Vector> positions;
  for (const Index node : nodes) positions.push_back(grid.positions()[node]);
  return positions;
}

}  // namespace

template <class Value>
Formula<Value>::Formula(const Grid& grid, const ExpressionOf<Value>& expression, std::span<const Vector> positions)
    : executor_(&grid.executor()),
      positions_(grid.executor(), positions),
      values_(grid.executor(), std::ssize(positions)),
      unsteady_(expression.depends_on_time()) {
  const auto components = components_of(expression);
  std::vector<Instruction> code;
  for (int axis = 0; axis < std::ssize(components); ++axis) {
    code.append_range(components[axis]->program());
    ends_[axis] = static_cast<int>(code.size());
  }
  code_ = Array<Instruction>(grid.executor(), code);
  evaluate(0);
  const Buffer<Value> values = values_.to_host();
  grid.ranks().together([&] {
    for (std::size_t k = 0; k < values.size(); ++k)
      for (int axis = 0; axis < std::ssize(components); ++axis)
        if (!std::isfinite(component_of(values[k], axis)))
          refuse("{}: the formula has no finite value at {}", components[axis]->place(),
                 position_text(positions[k], grid.mesh().dimension));
  });
}

template <class Value>
void Formula<Value>::evaluate(double time) {
  launch(*executor_, static_cast<Index>(values_.size()),
         EvaluateFormula<Value>{{code_, ends_}, positions_, time, values_});
}

template <class Value>
Prescribed<Value>::Prescribed(const Grid& grid, const ExpressionOf<Value>& expression, std::span<const Index> nodes,
                              Index governed)
    : Formula<Value>(grid, expression, positions_of(grid, nodes)),
      grid_(&grid),
      nodes_(grid.executor(), nodes),
      governed_(governed) {}

template <class Value>
void Prescribed<Value>::scatter(View<const Value> from, double scale, View<Value> to) const {
  launch(grid_->executor(), governed_, ScatterDifference<Value>{nodes_, this->values(), from, scale, to});
}

template <class Value>
VolumeSource<Value>::VolumeSource(const Grid& grid, const ExpressionOf<Value>& expression) : expression_(expression) {
  if (std::ranges::any_of(components_of(expression), &Expression::depends_on_position))
    formula_.emplace(grid, expression, grid.positions());
}

template <class Value>
Blend<Value> VolumeSource<Value>::at(double time) {
  if (!formula_) return {.constant = expression_({}, time)};
  if (formula_->is_unsteady()) formula_->evaluate(time);
  return {{formula_->values()}};
}

template class Formula<double>;
template class Formula<Vector>;
template class Prescribed<double>;
template class Prescribed<Vector>;
template class VolumeSource<double>;
template class VolumeSource<Vector>;

}  // namespace thalweg
