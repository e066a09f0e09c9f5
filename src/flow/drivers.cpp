#include "flow/drivers.hpp"

#include <numeric>

#include "core/random.hpp"
#include "host/positions.hpp"

namespace thalweg {
namespace {

std::vector<Vector> scattered_positions(const LocalMesh& mesh, std::span<const Index> nodes) {
  struct Candidate {
    std::uint64_t lot;
    Vector position;
  };
  const auto keep_first = [](Buffer<Candidate>& candidates) {
    const auto count = std::min<std::ptrdiff_t>(32, std::ssize(candidates));
    std::ranges::partial_sort(candidates, candidates.begin() + count, {}, &Candidate::lot);
    candidates.resize(count);
  };
  Buffer<Candidate> candidates;
  for (const Index node : nodes) candidates.push_back({scramble(mesh.global_ids[node]), mesh.points[node]});
  keep_first(candidates);
  candidates = mesh.ranks().concatenate<Candidate>(candidates);
  keep_first(candidates);
  std::vector<Vector> positions;
  for (const Candidate& candidate : candidates) positions.push_back(candidate.position);
  return positions;
}

/// Narrows two times at which `part` differs down to where it leaves the first value.
std::pair<double, double> around_switch(const Expression& part, double before, double after) {
  const double value = part({}, before);
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = std::midpoint(before, after);
    (part({}, middle) == value ? before : after) = middle;
  }
  return {before, after};
}

}  // namespace

Drivers::Drivers(const Grid& grid, const Boundaries& boundaries, const FlowSettings& settings)
    : dimension_(grid.mesh().dimension) {
  const auto add = [&](Kind kind, const VectorExpression& formula, std::span<const Index> nodes) {
    if (!formula.depends_on_time()) return;
    Driver& driver = drivers_.emplace_back(kind, formula, scattered_positions(grid.mesh(), nodes));
    for (const Expression* part : {&formula.x, &formula.y, &formula.z}) driver.switches.append_range(part->switches());
    if (settings.step.steady) last_change_ = std::max(last_change_, driver.last_change());
  };
  Buffer<Index> everywhere(grid.owned());
  std::ranges::iota(everywhere, 0);
  add(Kind::force, settings.fluid.body_force, everywhere);
  for (const ScalarSettings& scalar : settings.scalars) add(Kind::scalar_source, {scalar.source}, everywhere);
  for (const Patch& patch : boundaries.patches()) {
    add(Kind::boundary_velocity, patch.settings.velocity.value_or(VectorExpression{}), patch.nodes);
    add(Kind::boundary_velocity, {patch.settings.flow_rate.value_or(0)}, patch.nodes);
    for (const auto& [name, value] : patch.settings.scalars) add(Kind::boundary_scalar, {value}, patch.nodes);
  }
}

bool Drivers::are_resolved(double start, double dt) const {
  return std::ranges::none_of(drivers_, [&](const Driver& driver) {
    double size = 0, bend = 0;
    for (const Vector& at : driver.positions) {
      const Vector first = driver.formula(at, start), rise = driver.formula(at, start + dt) - first;
      // No whole number of periods fits both fractions.
      for (const double part : {0.382, 0.707}) {
        const Vector value = driver.formula(at, start + part * dt);
        size = std::max(size, magnitude(value));
        bend = std::max(bend, magnitude(value - first - part * rise));
      }
    }
    return bend > 0.002 * size;
  });
}

void Drivers::Driver::add_jumps(double before, double after, std::vector<double>& times) const {
  for (const Expression& part : switches) {
    if (!std::islessgreater(part({}, before), part({}, after))) continue;
    const auto [last, first] = around_switch(part, before, after);
    // A switch may change nothing, but of a formula that varies in space a few nodes cannot tell.
    const Vector value = formula({}, last);
    if (formula.depends_on_position() || magnitude(formula({}, first) - value) > 1e-9 * magnitude(value))
      times.push_back(first);
  }
}

void Drivers::Driver::find_jumps(double start, double end, std::vector<double>& times) const {
  constexpr int samples = 512;
  for (int k = 0; k < samples && !switches.empty(); ++k)
    add_jumps(std::lerp(start, end, 1.0 * k / samples), std::lerp(start, end, (k + 1.0) / samples), times);
}

double Drivers::Driver::last_change() const {
  // Times from 1e-12 to 1e18, each 0.2% after the last.
  std::vector<double> times = {0}, jumps = {0};
  for (int k = 0; k < 34'500; ++k) {
    times.push_back(1e-12 * std::exp(0.002 * k));
    add_jumps(times[k], times[k + 1], jumps);
  }
  double last = std::ranges::max(jumps);
  for (const Vector& at : positions) {
    std::vector<Vector> values;
    // A formula may overflow long after it has settled.
    for (const double time : times) {
      const Vector value = formula(at, time);
      if (!std::isfinite(magnitude(value))) break;
      values.push_back(value);
    }
    const auto distance = [&](const Vector& value) { return magnitude(value - values.back()); };
    double negligible = 0;
    for (const Vector& value : values) negligible = std::max(negligible, 1e-3 * distance(value));
    for (std::size_t k = 1; k < values.size(); ++k)
      if (distance(values[k - 1]) > negligible) last = std::max(last, times[k]);
    if (!formula.depends_on_position()) break;
  }
  return last;
}

std::vector<double> Drivers::jumps(double start, double end) const {
  std::vector<double> times;
  for (const Driver& driver : drivers_) driver.find_jumps(start, end, times);
  std::ranges::sort(times);
  const auto coincide = [&](double a, double b) { return b - a < 1e-8 * (end - start); };
  times.erase(std::ranges::unique(times, coincide).begin(), times.end());
  return times;
}

bool Drivers::jolt_fluid(double start, double end) const {
  std::vector<double> times;
  for (const Driver& driver : drivers_)
    if (driver.kind == Kind::force || driver.kind == Kind::boundary_velocity) driver.find_jumps(start, end, times);
  return !times.empty();
}

void Drivers::require_finite(double middle, double end) const {
  for (const auto& [kind, formula, positions, switches] : drivers_) {
    const double time = kind == Kind::force || kind == Kind::scalar_source ? middle : end;
    for (const Vector& at : positions)
      for (const Expression* part : {&formula.x, &formula.y, &formula.z})
        if (!std::isfinite((*part)(at, time)))
          fail(ExitCode::solve_failed, "{}: the formula has no finite value at {} and t = {:.6g}", part->place(),
               position_text(at, dimension_), time);
  }
}

}  // namespace thalweg
