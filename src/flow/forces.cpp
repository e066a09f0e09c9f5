#include "flow/forces.hpp"

#include <set>

#include "core/random.hpp"
#include "flow/kernels/monitor_kernels.hpp"
#include "flow/time_series.hpp"

namespace thalweg {

Forces::Forces(Grid& grid, const Boundaries& boundaries, const FlowSettings& settings, Totals& totals)
    : grid_(&grid), totals_(&totals), density_(settings.fluid.density), statistics_(settings.statistics) {
  if (settings.forces.empty()) return;
  const Buffer<double> held_areas = boundaries.areas_on(&Patch::sets_velocity);
  const Buffer<double> slip_areas = boundaries.areas_on(&Patch::slips);
  Buffer<Flag> wanted(grid.owned(), 0);
  for (ForceSettings force : settings.forces) {
    Buffer<Index> nodes;
    Buffer<Vector> normals;
    Buffer<double> shares;
    for (const std::string& name : std::set(force.boundaries.begin(), force.boundaries.end())) {
      const Patch& patch = boundaries.patch(name, force.place);
      for (Index k = 0; k < patch.size(); ++k) {
        nodes.push_back(patch.nodes[k]);
        normals.push_back(patch.normals[k]);
        const double held = held_areas[patch.nodes[k]];
        const bool holds = held > 0 ? patch.sets_velocity() : patch.slips();
        shares.push_back(holds ? patch.areas[k] / (held > 0 ? held : slip_areas[patch.nodes[k]]) : 0);
        wanted[patch.nodes[k]] = 1;
      }
    }
    if (grid.mesh().dimension == 2 && !force.reference_length) force.reference_length = force.reference_area;
    Executor& executor = grid.executor();
    groups_.push_back({force, totals.reserve<SumForce>(), {executor, nodes}, {executor, normals}, {executor, shares}});
  }
  wanted_ = {grid.executor(), wanted};
  reaction_ = grid.nodal<Vector>();
}

void Forces::measure(const Equation<Vector>& balance, const FlowFields& fields) {
  if (groups_.empty()) return;
  grid_->run(EvaluateReaction<Vector>{grid_->weights(), balance, fields.velocity, wanted_, reaction_});
  for (const Group& group : groups_)
    launch(grid_->executor(), static_cast<Index>(group.nodes.size()),
           SumForce{group.nodes, group.normals, group.shares, fields.pressure, reaction_}, {totals_->at(group.slot)});
}

void Forces::collect(double time) {
  for (Group& group : groups_) {
    group.times.push_back(time);
    for (int axis = 0; axis < 3; ++axis) group.history[axis].push_back(density_ * (*totals_)[group.slot + axis]);
  }
}

std::vector<NamedNumber> Forces::columns(const Group& group, std::ptrdiff_t sample) const {
  const ForceSettings& settings = group.settings;
  const auto& [x, y, z] = group.history;
  const Vector force = sample < 0 ? Vector{NAN, NAN, NAN} : Vector{x[sample], y[sample], z[sample]};
  const double scale = 0.5 * density_ * std::pow(settings.reference_velocity, 2) * settings.reference_area;
  return {{"fx", force.x},
          {"fy", force.y},
          {"fz", force.z},
          {"cd", dot(force, settings.drag_direction) / scale},
          {"cl", dot(force, settings.lift_direction) / scale}};
}

void Forces::add_series(std::vector<SeriesRow>& rows) const {
  for (const Group& group : groups_)
    rows.push_back({table_names::forces_prefix + group.settings.name, columns(group, std::ssize(group.times) - 1)});
}

void Forces::add_summary(std::vector<Figure>& numbers) const {
  for (const Group& group : groups_) {
    const ForceSettings& settings = group.settings;
    const auto add = [&](const std::string& name, double value) {
      numbers.push_back({{"forces", settings.name, name}, value});
    };
    const std::vector<NamedNumber> last = columns(group, std::ssize(group.times) - 1);
    std::vector<std::vector<double>> signals(last.size());
    for (std::ptrdiff_t sample = 0; sample < std::ssize(group.times); ++sample) {
      const auto values = columns(group, sample);
      for (std::size_t k = 0; k < values.size(); ++k) signals[k].push_back(values[k].value);
    }
    const double last_third = group.times.empty() ? 0 : group.times.back() * 2 / 3;
    const double start = std::max(group.since, statistics_ ? statistics_->start : last_third);
    for (std::size_t k = 0; k < last.size(); ++k) {
      const auto& [name, value] = last[k];
      const SignalFigures figures = describe_signal(group.times, signals[k], start);
      add(name, value);
      add(name + "_mean", figures.mean);
      add(name + "_rms", figures.rms);
      add(name + "_min", figures.min);
      add(name + "_max", figures.max);
      if (name != "cl") continue;
      add("frequency", figures.frequency);
      if (settings.reference_length)
        add("strouhal", figures.frequency * *settings.reference_length / settings.reference_velocity);
    }
  }
}

void Forces::archive(Archive& archive, double time) {
  for (Group& group : groups_) {
    const std::string prefix = "forces." + group.settings.name;
    std::uint64_t hash = 0;
    for (const std::string& name : std::set(std::from_range, group.settings.boundaries))
      hash = hash_text(name, hash + 1);
    if (!archive.agrees_on(prefix + ".boundaries", hash) ||
        (archive.is_restoring() && !archive.holds(prefix + ".time"))) {
      group.since = time;
      continue;
    }
    double density_then = density_;
    archive.number(prefix + ".density", density_then);
    archive.number(prefix + ".since", group.since);
    archive.numbers(prefix + ".time", group.times);
    for (int axis = 0; axis < 3; ++axis) {
      archive.numbers(prefix + ".f" + "xyz"[axis], group.history[axis]);
      for (double& force : group.history[axis]) force *= density_ / density_then;
    }
  }
}

}  // namespace thalweg
