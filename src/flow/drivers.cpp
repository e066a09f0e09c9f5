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
  const auto add = [&](const VectorExpression& formula, std::span<const Index> nodes, bool is_source = false) {
    if (formula.depends_on_time()) drivers_.push_back({formula, scattered_positions(grid.mesh(), nodes), is_source});
    for (const Expression* part : {&formula.x, &formula.y, &formula.z}) switches_.append_range(part->switches());
  };
  Buffer<Index> everywhere(grid.owned());
  std::ranges::iota(everywhere, 0);
  add(settings.fluid.body_force, everywhere, true);
  for (const ScalarSettings& scalar : settings.scalars) add({scalar.source}, everywhere, true);
  for (const Patch& patch : boundaries.patches()) {
    add(patch.settings.velocity.value_or(VectorExpression{}), patch.nodes);
    add({patch.settings.flow_rate.value_or(0)}, patch.nodes);
    for (const auto& [name, value] : patch.settings.scalars) add({value}, patch.nodes);
  }
  if (settings.step.steady && !drivers_.empty()) last_change_ = find_last_change();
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

bool Drivers::differ(double time, double other_time) const {
  return std::ranges::any_of(drivers_, [&](const Driver& driver) {
    return std::ranges::any_of(driver.positions, [&](const Vector& at) {
      const Vector value = driver.formula(at, time);
      return magnitude(driver.formula(at, other_time) - value) > 1e-9 * magnitude(value);
    });
  });
}

std::vector<double> Drivers::jumps(double start, double end) const {
  constexpr int samples = 512;
  std::vector<double> times;
  for (const Expression& part : switches_) {
    double before = start, value = part({}, start);
    for (int k = 1; k <= samples; ++k) {
      const double after = std::lerp(start, end, static_cast<double>(k) / samples), next = part({}, after);
      if (std::islessgreater(next, value))
        if (const auto [last, first] = around_switch(part, before, after); differ(last, first)) times.push_back(first);
      before = after;
      value = next;
    }
  }
  std::ranges::sort(times);
  const auto coincide = [&](double a, double b) { return b - a < 1e-8 * (end - start); };
  times.erase(std::ranges::unique(times, coincide).begin(), times.end());
  return times;
}

double Drivers::find_last_change() const {
  // Times from 1e-12 to 1e18, each 0.2% after the last, and those at which a formula switches.
  std::vector<double> times = {0};
  for (int k = 0; k < 34'500; ++k) {
    const double before = times.back(), after = 1e-12 * std::exp(0.002 * k);
    for (const Expression& part : switches_)
      if (std::islessgreater(part({}, before), part({}, after)))
        times.push_back(around_switch(part, before, after).second);
    times.push_back(after);
  }
  std::ranges::sort(times);
  double last = 0;
  std::vector<double> distances(times.size());
  for (const Driver& driver : drivers_) {
    for (const Vector& at : driver.positions) {
      const Vector in_the_end = driver.formula(at, times.back());
      std::ranges::transform(times, distances.begin(),
                             [&](double time) { return magnitude(driver.formula(at, time) - in_the_end); });
      const double negligible = 1e-3 * std::ranges::max(distances);
      for (std::size_t k = 0; k < times.size(); ++k)
        if (!(distances[k] <= negligible)) last = std::max(last, k + 1 < times.size() ? times[k + 1] : HUGE_VAL);
      if (!driver.formula.depends_on_position()) break;
    }
  }
  return last;
}

void Drivers::require_finite(double middle, double end) const {
  for (const auto& [formula, positions, is_source] : drivers_) {
    const double time = is_source ? middle : end;
    for (const Vector& at : positions)
      for (const Expression* part : {&formula.x, &formula.y, &formula.z})
        if (!std::isfinite((*part)(at, time)))
          fail(ExitCode::solve_failed, "{}: the formula has no finite value at {} and t = {:.6g}", part->place(),
               position_text(at, dimension_), time);
  }
}

}  // namespace thalweg
