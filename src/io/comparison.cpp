#include "io/comparison.hpp"

#include <cmath>
#include <ranges>
#include <sstream>

#include "device/backends/devices.hpp"
#include "device/kernel_roll.hpp"
#include "flow/field_labels.hpp"

namespace thalweg {
namespace {

void run_into(ComparedRun& run, const FlowSettings& settings, const LocalMesh& mesh, Executor& executor,
              ComparisonScope scope) {
  run.backend = name_of(executor.backend());
  run.device = executor.description();
  KernelRoll roll(executor);
  Flow flow(roll, mesh, executor.backend() == Backend::cpu ? settings.with_own_product() : settings);
  PhaseTimers timers(mesh.ranks(), executor);
  {
    const ScopedTimer timer("time loop");
    for (; run.steps < scope.steps; ++run.steps) {
      flow.advance();
      run.pressure_iterations += flow.last_step().pressure_iterations;
    }
  }
  run.phases = timers.spread();
  for (const std::string& name : flow.state_field_names()) run.fields[name] = flow.field(name);
  if (scope.derived) {
    for (const std::string& name : flow.derived_field_names()) run.fields[name] = flow.field(name);
    for (const auto& [keys, value] : flow.summary())
      if (keys[0] == "scalars" && keys[2] == "flux") run.fields["scalar_fluxes"].values.push_back(value);
  }
  std::string names;
  for (const KernelCode* code : roll.launched()) names += code->name() + '\n';
  const auto of_all_ranks = mesh.ranks().concatenate<char>(names);
  std::istringstream lines(std::string(of_all_ranks.begin(), of_all_ranks.end()));
  for (std::string name; std::getline(lines, name);) run.kernels.insert(name);
}

/// The largest magnitude of value(k) on any rank, or NaN if there is one.
template <class Value>
double largest_of(const Communicator& ranks, std::size_t count, const Value& value) {
  double largest = 0;
  bool has_nan = false;
  for (std::size_t k = 0; k < count; ++k) {
    has_nan = has_nan || std::isnan(value(k));
    largest = std::max(largest, std::abs(value(k)));
  }
  return ranks.any(has_nan) ? NAN : ranks.max(largest);
}

/// What a field's difference is measured against: its largest value, unless the flow leaves it near round-off, as it
/// does the pressure of a uniform stream or the stresses of a steady one.
double scale_of(const std::string& field, const std::map<std::string, double>& largest, const FluidSettings& fluid) {
  constexpr double slight = 1e-3;
  const auto is = [&](OwnField own) { return field == label_of(own).name; };
  const double speed = largest.at(label_of(OwnField::velocity).name);
  double least = 0;
  if (is(OwnField::pressure) || field == label_of_mean(label_of(OwnField::pressure)).name)
    least = slight * fluid.density * speed * speed;
  if (is(OwnField::eddy_viscosity)) least = slight * fluid.viscosity;
  if (is(OwnField::flux_imbalance)) least = 1;
  if (is(OwnField::reynolds_stress)) least = std::pow(slight * speed, 2);
  for (const std::string& varying : std::views::keys(largest))
    if (field == label_of_variance({varying}).name) least = std::pow(slight * scale_of(varying, largest, fluid), 2);
  return std::max(largest.at(field), least);
}

}  // namespace

Comparison compare_runs(const Case& settings, const LocalMesh& mesh, Executor& first, Executor& second,
                        ComparisonScope scope) {
  Comparison comparison;
  auto& [one, other] = comparison.runs;
  run_into(one, settings.flow, mesh, first, scope);
  try {
    run_into(other, settings.flow, mesh, second, scope);
  } catch (const Error& error) {
    if (error.code() != ExitCode::solve_failed) throw;
    other.failure = error.what();
  }

  std::map<std::string, double> largest;
  for (const auto& field : one.fields)
    largest[field.first] =
        largest_of(mesh.ranks(), field.second.values.size(), [&](std::size_t k) { return field.second.values[k]; });
  for (const auto& field : one.fields) {
    const Buffer<double>&a = field.second.values, &b = other.fields[field.first].values;
    const double apart =
        other.failure ? NAN : largest_of(mesh.ranks(), a.size(), [&](std::size_t k) { return a[k] - b[k]; });
    const double scale = scale_of(field.first, largest, settings.flow.fluid);
    comparison.differences.push_back({field.first, apart == 0 ? 0 : apart / scale});
  }
  return comparison;
}

}  // namespace thalweg
