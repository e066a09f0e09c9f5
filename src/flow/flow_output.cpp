#include "flow/flow_parts.hpp"
#include "flow/kernels/monitor_kernels.hpp"

namespace thalweg {
namespace {

std::vector<std::string> names_of(const std::vector<NamedField>& fields) {
  std::vector<std::string> names;
  for (const NamedField& field : fields) names.push_back(field.name);
  return names;
}

/// The volume flow into the domain through a patch whose velocity is given.
double inflow_through(const Patch& patch, const Buffer<Vector>& velocity, const Communicator& ranks) {
  double inflow = 0;
  for (Index k = 0; k < patch.size(); ++k) inflow -= dot(patch.normals[k], velocity[patch.nodes[k]]);
  return ranks.sum(inflow);
}

}  // namespace

std::vector<NamedField> Flow::Parts::state_fields() {
  std::vector<NamedField> named = {
      {label_of(OwnField::velocity), [this] { return download_field(grid, fields.velocity); }},
      {label_of(OwnField::pressure), [this] { return download_field(grid, fields.pressure, settings.fluid.density); }}};
  for (const Scalar& scalar : scalars)
    named.push_back(
        {scalar_label(scalar.settings().name), [this, &scalar] { return download_field(grid, scalar.values()); }});
  if (subgrid.is_on())
    named.push_back({label_of(OwnField::eddy_viscosity), [this] {
                       NodalField eddy = download_field(grid, subgrid.eddy());
                       for (double& value : eddy.values) value = std::abs(value);
                       return eddy;
                     }});
  statistics.add_fields(named);
  return named;
}

std::vector<NamedField> Flow::Parts::derived_fields() {
  const auto vortices = [this](bool wants_q) {
    Array<Vector> vorticity = grid.nodal<Vector>();
    Array<double> q = grid.nodal<double>();
    grid.run(FindVortices{grid.areas(), fields.velocity, vorticity, q});
    return wants_q ? download_field(grid, q) : download_field(grid, vorticity);
  };
  return {{label_of(OwnField::vorticity), [=] { return vortices(false); }},
          {label_of(OwnField::q_criterion), [=] { return vortices(true); }},
          {label_of(OwnField::wall_shear), [this] { return wall_shear(); }},
          {label_of(OwnField::y_plus), [this] { return y_plus(); }},
          {label_of(OwnField::flux_imbalance), [this] { return flux_imbalance(); }}};
}

NodalField Flow::Parts::wall_shear() {
  Array<Vector> reaction = grid.nodal<Vector>();
  grid.run(EvaluateReaction<Vector>{grid.weights(), momentum_balance(), fields.velocity, boundaries.constraints().kind,
                                    reaction});
  const Buffer<Vector> forces_on_nodes = reaction.to_host(grid.owned());
  NodalField shear{3, Buffer<double>(3 * forces_on_nodes.size(), 0)};
  const Buffer<Vector> normals = boundaries.normals_on(&Patch::is_wall);
  for (Index node = 0; node < grid.owned(); ++node) {
    if (walls.areas[node] == 0) continue;
    const Vector normal = unit_vector(normals[node]), force = forces_on_nodes[node];
    const Vector stress = settings.fluid.density / walls.areas[node] * (force - dot(force, normal) * normal);
    for (int axis = 0; axis < 3; ++axis) shear.values[3 * Offset{node} + axis] = stress[axis];
  }
  return shear;
}

NodalField Flow::Parts::y_plus() {
  const NodalField shear = wall_shear();
  NodalField distances{1, walls.distances};
  const auto& [viscosity, density, body_force, bulk_velocity] = settings.fluid;
  for (Index node = 0; node < grid.owned(); ++node) {
    const double* stress = &shear.values[3 * Offset{node}];
    const double friction_velocity = std::sqrt(std::hypot(stress[0], stress[1], stress[2]) / density);
    distances.values[node] *= viscosity > 0 ? friction_velocity / viscosity : 0;
  }
  return distances;
}

/// Each node's net outflow, its boundary included, over the largest flux through any node. Outlet nodes have none.
NodalField Flow::Parts::flux_imbalance() {
  FluxSums sums = projection.flux_sums();
  const Buffer<Vector> velocity = fields.velocity.to_host(grid.owned());
  const Buffer<Vector> normals = boundaries.normals_on([](const Patch& /*patch*/) { return true; });
  const double largest = grid.ranks().max(sums.gross.empty() ? 0 : std::ranges::max(sums.gross) / 2);
  for (Index node = 0; node < grid.owned(); ++node) {
    const bool counts = boundaries.open()[node] == 0 && largest > 0;
    sums.net[node] = counts ? (sums.net[node] + dot(normals[node], velocity[node])) / largest : 0;
  }
  return {1, std::move(sums.net)};
}

void Flow::Parts::add_mass_balance(std::vector<Figure>& numbers) {
  const Buffer<Vector> velocity = fields.velocity.to_host(grid.owned());
  const Buffer<double> passed_on = projection.flux_sums().net;
  const Buffer<double> outlet_areas = boundaries.areas_on(&Patch::is_outlet);
  const Buffer<Vector> other_normals = boundaries.normals_on(std::not_fn(&Patch::is_outlet));
  double net = 0, gross = 0;
  for (const Patch& patch : boundaries.patches()) {
    double inflow = 0;
    if (patch.is_outlet()) {
      for (Index k = 0; k < patch.size(); ++k) {
        const Index node = patch.nodes[k];
        inflow += (passed_on[node] + dot(other_normals[node], velocity[node])) * patch.areas[k] / outlet_areas[node];
      }
      inflow = grid.ranks().sum(inflow);
    } else {
      inflow = inflow_through(patch, velocity, grid.ranks());
    }
    net += inflow;
    if (!patch.is_outlet() && !patch.is_inlet()) continue;
    numbers.push_back({{"boundaries", patch.settings.name, "inflow"}, inflow});
    gross += std::abs(inflow);
  }
  numbers.push_back({{"mass_imbalance"}, gross > 0 ? 2 * std::abs(net) / gross : 0});
  double worst = 0;
  for (const double value : flux_imbalance().values) worst = std::max(worst, std::abs(value));
  numbers.push_back({{"flux_imbalance_max"}, grid.ranks().max(worst)});
}

std::vector<SeriesRow> Flow::series() const {
  const Parts& parts = *parts_;
  const StepReport& report = parts.report;
  std::vector<SeriesRow> rows = {{table_names::history,
                                  {{"dt", report.dt},
                                   {"cfl", report.cfl},
                                   {"kinetic_energy", report.kinetic_energy},
                                   {"pressure_iterations", static_cast<double>(report.pressure_iterations)},
                                   {"pressure_residual", report.pressure_residual},
                                   {"energy_loss_rate", parts.record.energy_loss_rate},
                                   {"change_rate", parts.rates().change}}}};
  if (parts.settings.fluid.bulk_velocity) rows[0].columns.push_back({"driving_force", parts.forcing.driving_force()});
  parts.forces.add_series(rows);
  if (!parts.settings.probes.empty()) rows.push_back({table_names::probes});
  for (const Figure& figure : parts.probes.values()) rows.back().columns.push_back({figure.name(), figure.value});
  return rows;
}

std::vector<Figure> Flow::summary() {
  Parts& parts = *parts_;
  const RunRecord& record = parts.record;
  const auto count = static_cast<double>(std::max<std::int64_t>(steps(), 1));
  std::vector<Figure> numbers = {{{"kinetic_energy"}, parts.motion.energy},
                                 {{"pressure_iterations_mean"}, record.pressure_iterations / count},
                                 {{"cfl"}, parts.report.cfl},
                                 {{"cfl_mean"}, record.cfl / count},
                                 {{"energy_loss_rate_min"}, record.least_loss_rate},
                                 {{"energy_loss_rate_max"}, record.peak_loss_rate},
                                 {{"energy_loss_rate_max_time"}, record.peak_loss_time}};
  if (const auto& bulk = parts.settings.fluid.bulk_velocity)
    numbers.push_back({{"bulk_velocity"}, dot(parts.motion.velocity, unit_vector(*bulk))});
  parts.add_mass_balance(numbers);
  parts.forces.add_summary(numbers);
  for (const auto& [keys, value] : parts.probes.values()) numbers.push_back({{"probes", keys[0], keys[1]}, value});
  for (Scalar& scalar : parts.scalars)
    std::ranges::move(scalar.summary(parts.fields.flux_ahead(0), time()), std::back_inserter(numbers));
  parts.samplers.add_summary(parts.state_fields(), numbers);
  return numbers;
}

std::vector<SampleTable> Flow::samples() { return parts_->samplers.tables(parts_->state_fields()); }
std::vector<std::string> Flow::state_field_names() const { return names_of(parts_->state_fields()); }
std::vector<std::string> Flow::derived_field_names() const { return names_of(parts_->derived_fields()); }

NodalField Flow::field(std::string_view name) {
  for (const auto& fields : {parts_->state_fields(), parts_->derived_fields()})
    for (const NamedField& field : fields)
      if (field.name == name) return field.download();
  refuse("there is no field '{}'", name);
}

}  // namespace thalweg
