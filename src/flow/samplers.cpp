#include "flow/samplers.hpp"

#include "flow/field_labels.hpp"
#include "host/point_location.hpp"

namespace thalweg {
namespace {

constexpr std::size_t most_layers = 10000;

/// Sorts, and drops values within `tolerance` of the last one kept.
void keep_distinct(Buffer<double>& values, double tolerance) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end(), [&](double a, double b) { return b - a <= tolerance; }),
               values.end());
}

}  // namespace

template <class Value>
std::vector<double> Samplers::Sampler::sample(const Communicator& ranks, const Value& value) const {
  std::vector<double> sums(positions.rows.size());
  for (const auto& [row, node, weight] : entries) sums[row] += weight * value(node);
  ranks.sum_each(std::span(sums));
  return sums;
}

Samplers::Samplers(const Grid& grid, const FlowSettings& settings) : grid_(&grid) {
  for (const LineSettings& line : settings.lines) samplers_.push_back(line_sampler(line));
  for (const PlaneAverageSettings& planes : settings.plane_averages) samplers_.push_back(plane_sampler(planes));
}

Samplers::Sampler Samplers::line_sampler(const LineSettings& line) const {
  std::vector<Vector> points(line.points);
  for (int k = 0; k < line.points; ++k) points[k] = line.from + k / (line.points - 1.0) * (line.to - line.from);
  const std::vector<PointStencil> stencils = locate_points(grid_->mesh(), points);
  Sampler sampler{"lines", line.name, {table_names::line_prefix + line.name, {"x", "y", "z"}}};
  auto& rows = sampler.positions.rows;
  for (int k = 0; k < line.points; ++k) {
    if (!stencils[k].inside) continue;
    for (std::size_t corner = 0; corner < stencils[k].nodes.size(); ++corner)
      sampler.entries.push_back(
          {static_cast<Index>(rows.size()), stencils[k].nodes[corner], stencils[k].weights[corner]});
    rows.push_back({points[k].x, points[k].y, points[k].z});
  }
  if (rows.empty()) refuse("{}: the line '{}' is outside the mesh", line.place, line.name);
  return sampler;
}

/// Where one layer ends and the next begins.
std::vector<double> Samplers::layer_bounds(const PlaneAverageSettings& planes) const {
  const Communicator& ranks = grid_->ranks();
  Buffer<double> levels;
  for (const Vector& position : grid_->positions()) levels.push_back(position[planes.axis]);
  const double low = ranks.min(levels.empty() ? HUGE_VAL : std::ranges::min(levels));
  const double high = ranks.max(levels.empty() ? -HUGE_VAL : std::ranges::max(levels));
  std::vector<double> bounds;
  if (planes.bins) {
    // The nudge keeps a layer of nodes that lies on a bound together.
    for (int k = 1; k < *planes.bins; ++k) bounds.push_back(std::lerp(low, high, (k + 1e-7) / *planes.bins));
    return bounds;
  }
  keep_distinct(levels, 1e-9 * (high - low));
  levels.resize(std::min(levels.size(), most_layers + 1));
  levels = ranks.concatenate<double>(levels);
  keep_distinct(levels, 1e-9 * (high - low));
  if (levels.size() > most_layers || 2 * std::ssize(levels) > grid_->mesh().global_nodes())
    refuse("{}: the mesh's nodes do not lie in layers along this axis; give a number of bins", planes.place);
  for (std::size_t k = 1; k < levels.size(); ++k) bounds.push_back(std::midpoint(levels[k - 1], levels[k]));
  return bounds;
}

Samplers::Sampler Samplers::plane_sampler(const PlaneAverageSettings& planes) const {
  if (planes.axis >= grid_->mesh().dimension) refuse("{}: the mesh is two-dimensional", planes.place);
  const std::vector<double> bounds = layer_bounds(planes);
  Sampler sampler{
      "plane_averages", planes.name, {table_names::planes_prefix + planes.name, {std::string(1, "xyz"[planes.axis])}}};
  sampler.averages = true;
  const auto level = [&](Index node) { return grid_->positions()[node][planes.axis]; };
  for (Index node = 0; node < grid_->owned(); ++node) {
    const auto layer = static_cast<Index>(std::ranges::lower_bound(bounds, level(node)) - bounds.begin());
    sampler.entries.push_back({layer, node, grid_->volumes()[node]});
  }
  auto& rows = sampler.positions.rows;
  rows.resize(bounds.size() + 1);
  const std::vector<double> volumes = sampler.sample(grid_->ranks(), [](Index /*node*/) { return 1; });
  std::vector<Index> row_of_layer;  // empty layers get no row
  Index filled = 0;
  for (const double volume : volumes) row_of_layer.push_back(volume > 0 ? filled++ : -1);
  for (auto& entry : sampler.entries) entry = {row_of_layer[entry.row], entry.node, entry.weight / volumes[entry.row]};
  rows.resize(filled);
  const std::vector<double> centres = sampler.sample(grid_->ranks(), level);
  for (Index row = 0; row < filled; ++row) rows[row] = {centres[row]};
  return sampler;
}

std::vector<SampleTable> Samplers::tables(const std::vector<NamedField>& fields) const {
  if (samplers_.empty()) return {};
  std::vector<SampleTable> tables;
  for (const Sampler& sampler : samplers_) tables.push_back(sampler.positions);
  NodalField mean_velocity;
  for (const NamedField& named : fields) {
    const NodalField field = named.download();
    if (named.name == label_of_mean(label_of(OwnField::velocity)).name) mean_velocity = field;
    for (std::size_t s = 0; s < samplers_.size(); ++s) {
      const auto sample = [&](const auto& value) { return samplers_[s].sample(grid_->ranks(), value); };
      for (int k = 0; k < field.components; ++k) {
        std::vector<double> column = sample([&](Offset node) { return field.values[node * field.components + k]; });
        if (samplers_[s].averages && named.name == label_of(OwnField::reynolds_stress).name) {
          // Fluctuations are about the mean over time and plane, so the spread of the nodes' own means counts too.
          constexpr int first_axis[] = {0, 1, 2, 0, 1, 0}, second_axis[] = {0, 1, 2, 1, 2, 2};
          const auto a = [&](Offset node) { return mean_velocity.values[3 * node + first_axis[k]]; };
          const auto b = [&](Offset node) { return mean_velocity.values[3 * node + second_axis[k]]; };
          const auto ab = sample([&](Offset node) { return a(node) * b(node); }), mean_a = sample(a),
                     mean_b = sample(b);
          for (std::size_t row = 0; row < column.size(); ++row) column[row] += ab[row] - mean_a[row] * mean_b[row];
        }
        tables[s].columns.push_back(named.columns[k]);
        for (std::size_t row = 0; row < column.size(); ++row) tables[s].rows[row].push_back(column[row]);
      }
    }
  }
  return tables;
}

void Samplers::add_summary(const std::vector<NamedField>& fields, std::vector<Figure>& numbers) const {
  const std::vector<SampleTable> all = tables(fields);
  for (std::size_t s = 0; s < all.size(); ++s) {
    std::size_t k = samplers_[s].positions.columns.size();
    for (const NamedField& field : fields) {
      for (const std::string& column : field.columns) {
        const auto [least, most] = std::ranges::minmax(all[s].rows, {}, [&](const auto& row) { return row[k]; });
        const auto add = [&](const char* suffix, double value) {
          numbers.push_back({{samplers_[s].kind, samplers_[s].name, column + suffix}, field.is_known ? value : NAN});
        };
        add("_min", least[k]);
        add("_max", most[k]);
        ++k;
      }
    }
  }
}

}  // namespace thalweg
