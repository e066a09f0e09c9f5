#include "flow/probes.hpp"

#include "flow/field_labels.hpp"
#include "flow/kernels/monitor_kernels.hpp"
#include "host/point_location.hpp"
#include "host/positions.hpp"

namespace thalweg {

Probes::Probes(const Grid& grid, const FlowSettings& settings, Totals& totals)
    : grid_(&grid), totals_(&totals), density_(settings.fluid.density) {
  if (settings.probes.empty()) return;
  std::vector<Vector> positions;
  for (const ProbeSettings& probe : settings.probes) positions.push_back(probe.at);
  Csr table;
  for (const PointStencil& stencil : locate_points(grid.mesh(), positions)) {
    const ProbeSettings& probe = settings.probes[names_.size()];
    if (!stencil.inside)
      refuse("{}: the probe '{}' at {} is outside the mesh", probe.place, probe.name,
             position_text(probe.at, grid.mesh().dimension));
    names_.push_back(probe.name);
    table.columns.append_range(stencil.nodes);
    table.values.append_range(stencil.weights);
    table.offsets.push_back(std::ssize(table.columns));
  }
  quantities_ = label_of(OwnField::velocity).columns;
  quantities_.push_back(label_of(OwnField::pressure).columns[0]);
  for (const ScalarSettings& scalar : settings.scalars) quantities_.push_back(scalar.name);
  stencils_ = SlicedEll<double>(grid.executor(), table, Padding::any_column);
  weights_ = stencils_.arrange<double>(table, [&](Index /*row*/, Offset entry) { return table.values[entry]; });
  slot_ = totals.reserve(narrow<int>(names_.size() * quantities_.size()), 0);
}

void Probes::measure(const FlowFields& fields, const std::vector<Scalar>& scalars) {
  if (names_.empty()) return;
  const Index count = stencils_.rows();
  int slot = slot_;
  const auto sample = [&]<class Value>(const Array<Value>& field) {
    launch(grid_->executor(), count, Interpolate<Value>{stencils_, weights_, field, count, totals_->at(slot)});
    slot += count * static_cast<int>(sizeof(Value) / sizeof(double));
  };
  sample(fields.velocity);
  sample(fields.pressure);
  for (const Scalar& scalar : scalars) sample(scalar.values());
}

std::vector<Figure> Probes::values() const {
  std::vector<Figure> numbers;
  const auto count = static_cast<int>(names_.size());
  for (int probe = 0; probe < count; ++probe)
    for (int k = 0; k < std::ssize(quantities_); ++k)
      numbers.push_back({{names_[probe], quantities_[k]},
                         (quantities_[k] == label_of(OwnField::pressure).columns[0] ? density_ : 1) *
                             (*totals_)[slot_ + k * count + probe]});
  return numbers;
}

}  // namespace thalweg
