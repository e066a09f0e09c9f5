#include "io/flow_tables.hpp"

#include <algorithm>

namespace thalweg {
namespace {

Expression read_expression(const Setting& value) {
  return value.is_text() ? Expression(value.text(), value.place()) : Expression(value.number());
}

VectorExpression read_vector_expression(const Setting& value) {
  const auto parts = value.list(2, 3);
  return {read_expression(parts[0]), read_expression(parts[1]), parts.size() == 3 ? read_expression(parts[2]) : 0.0};
}

/// A number, or a formula without variables such as "2 * pi".
double read_constant(const Setting& value) {
  const Expression expression = read_expression(value);
  if (!expression.is_constant()) value.refuse("this cannot depend on x, y, z or t");
  return expression({}, 0);
}

Vector read_flow_vector(const Setting& value) {
  Vector vector = {};
  int axis = 0;
  for (const Setting& part : value.list(2, 3)) vector[axis++] = read_constant(part);
  return vector;
}

Vector read_nonzero_vector(const Setting& value) {
  const Vector vector = read_flow_vector(value);
  if (!(pack::norm(vector) > 0)) value.refuse("must not be zero");
  return vector;
}

Vector read_direction(const Setting& value) {
  const Vector vector = read_nonzero_vector(value);
  return (1 / pack::norm(vector)) * vector;
}

/// Names become parts of file names, so they hold no path.
void check_output_name(const Setting& where, const std::string& name) {
  const auto is_unsafe = [](unsigned char c) { return c == '/' || c == '\\' || c < ' '; };
  if (name.empty() || name.size() > 200 || std::ranges::any_of(name, is_unsafe))
    where.refuse("a name has 1 to 200 bytes, and no slash or control character");
}

/// Each [[key]] table, with a name of its own.
template <class Entry, class Read>
std::vector<Entry> read_named_tables(const Setting& root, std::string_view key, const Read& read) {
  std::vector<Entry> entries;
  for (const Setting& table : root.tables(key)) {
    const Setting name = table.at("name");
    check_output_name(name, name.text());
    if (std::ranges::count(entries, name.text(), &Entry::name) > 0) name.refuse("'{}' is used twice", name.text());
    entries.push_back({.name = name.text(), .place = table.place()});
    read(table, entries.back());
  }
  return entries;
}

FluidSettings read_fluid(const Setting& table) {
  FluidSettings fluid;
  fluid.viscosity = table.at("viscosity").non_negative();
  if (const auto density = table.find("density")) fluid.density = density->positive();
  if (const auto force = table.find("body_force")) fluid.body_force = read_vector_expression(*force);
  if (const auto bulk = table.find("bulk_velocity")) fluid.bulk_velocity = read_nonzero_vector(*bulk);
  return fluid;
}

ScalarSettings read_scalar(const std::string& name, const Setting& table) {
  check_output_name(table, name);
  ScalarSettings scalar{.name = name, .diffusivity = table.at("diffusivity").non_negative()};
  if (const auto initial = table.find("initial")) scalar.initial = read_expression(*initial);
  if (const auto source = table.find("source")) scalar.source = read_expression(*source);
  if (const auto schmidt = table.find("turbulent_schmidt")) scalar.turbulent_schmidt = schmidt->positive();
  if (const auto buoyancy = table.find("buoyancy")) scalar.buoyancy = read_flow_vector(*buoyancy);
  if (const auto reference = table.find("reference")) scalar.reference = reference->number();
  if (const auto scheme = table.find("scheme"))
    scalar.scheme = scheme->choice<ScalarScheme>({{"bounded", ScalarScheme::bounded},
                                                  {"central", ScalarScheme::central},
                                                  {"fourth-order", ScalarScheme::fourth_order}});
  return scalar;
}

void read_inlet(const Setting& table, double density, BoundarySettings& inlet) {
  const auto volume_rate = table.find("flow_rate"), mass_rate = table.find("mass_flow_rate");
  if (volume_rate && mass_rate) mass_rate->refuse("give flow_rate or mass_flow_rate, not both");
  if (const auto rate = volume_rate ? volume_rate : mass_rate) {
    const std::string formula = rate->is_text() ? rate->text() : fmt::format("{}", rate->number());
    inlet.flow_rate = read_expression(*rate);
    if (inlet.flow_rate->depends_on_position()) rate->refuse("a flow rate can depend only on t");
    if (mass_rate) inlet.flow_rate = Expression(fmt::format("({}) / {}", formula, density), rate->place());
  }
  if (const auto turbulence = table.find("turbulence"))
    inlet.turbulence = {turbulence->at("intensity").non_negative(), turbulence->at("length").positive()};
}

BoundarySettings read_boundary(const std::string& name, const Setting& table, const FlowSettings& flow) {
  using enum BoundaryType;
  BoundarySettings boundary{.name = name, .place = table.place()};
  boundary.type = table.at("type").choice<BoundaryType>(
      {{"wall", wall}, {"inlet", inlet}, {"outlet", outlet}, {"slip", slip}, {"symmetry", symmetry}});
  if (boundary.type == inlet) read_inlet(table, flow.fluid.density, boundary);
  if (boundary.type == inlet || boundary.type == wall) {
    const bool needed = boundary.type == inlet && !boundary.flow_rate;
    if (const auto velocity = needed ? table.at("velocity") : table.find("velocity"))
      boundary.velocity = read_vector_expression(*velocity);
  }
  if (const auto law = boundary.type == wall ? table.find("wall_law") : std::nullopt) {
    boundary.wall_law = law->boolean();
    if (boundary.wall_law && flow.fluid.viscosity == 0) law->refuse("a wall law needs a viscosity");
  }
  const Setting values = table.table("scalars");
  for (const ScalarSettings& scalar : flow.scalars)
    if (const auto value = boundary.type == inlet ? values.at(scalar.name) : values.find(scalar.name))
      boundary.scalars[scalar.name] = read_expression(*value);
  return boundary;
}

StepSettings read_step(const Setting& table) {
  StepSettings step;
  if (const auto dt = table.find("dt")) step.dt = dt->positive();
  if (const auto safety = table.find("safety")) step.safety = safety->positive();
  if (const auto steady = table.find("steady")) step.steady = steady->positive();
  if (const auto diffusion = table.find("diffusion"))
    step.diffusion = diffusion->choice<Diffusion>({{"auto", Diffusion::automatic},
                                                   {"explicit", Diffusion::always_explicit},
                                                   {"implicit", Diffusion::always_implicit}});
  return step;
}

PressureSettings read_pressure(const Setting& table) {
  PressureSettings pressure;
  if (const auto method = table.find("method"))
    pressure.solver.method = method->choice<PressureMethod>({{"multilevel", PressureMethod::multilevel},
                                                             {"two-level", PressureMethod::two_level},
                                                             {"jacobi", PressureMethod::jacobi}});
  if (const auto rtol = table.find("rtol")) {
    pressure.rtol = rtol->positive();
    if (pressure.rtol >= 1) rtol->refuse("must be less than 1");
  }
  if (const auto most = table.find("max_iterations"))
    pressure.solver.max_iterations = static_cast<int>(most->integer(1));
  if (const auto kept = table.find("recycled_solutions"))
    pressure.solver.recycled_solutions = static_cast<int>(kept->integer(0, 32));
  return pressure;
}

LesSettings read_les(const Setting& table) {
  using enum SubgridModel;
  LesSettings les;
  if (const auto model = table.find("model"))
    les.model = model->choice<SubgridModel>({{"none", none},
                                             {"wale", wale},
                                             {"sigma", sigma},
                                             {"smagorinsky", smagorinsky},
                                             {"dynamic-smagorinsky", dynamic_smagorinsky}});
  if (const auto constant = table.find("constant")) {
    if (les.model == none || les.model == dynamic_smagorinsky) constant->refuse("this model has no constant");
    les.constant = constant->positive();
  }
  return les;
}

ConvectionSettings read_convection(const Setting& table) {
  ConvectionSettings convection;
  if (const auto scheme = table.find("scheme"))
    convection.fourth_order = scheme->choice<bool>({{"central", false}, {"fourth-order", true}});
  if (const auto damping = table.find("damping")) {
    convection.damping = damping->non_negative();
    if (convection.damping > 1) damping->refuse("must be from 0 to 1");
  }
  return convection;
}

void read_force(const Setting& table, ForceSettings& force) {
  force.boundaries = table.at("boundaries").texts(1);
  if (const auto velocity = table.find("reference_velocity")) force.reference_velocity = velocity->positive();
  if (const auto area = table.find("reference_area")) force.reference_area = area->positive();
  if (const auto length = table.find("reference_length")) force.reference_length = length->positive();
  if (const auto drag = table.find("drag_direction")) force.drag_direction = read_direction(*drag);
  if (const auto lift = table.find("lift_direction")) force.lift_direction = read_direction(*lift);
}

void read_line(const Setting& table, LineSettings& line) {
  line.from = read_flow_vector(table.at("from"));
  line.to = read_flow_vector(table.at("to"));
  if (const auto points = table.find("points")) line.points = static_cast<int>(points->integer(2, 100000));
}

void read_plane_average(const Setting& table, PlaneAverageSettings& planes) {
  planes.axis = table.at("normal").choice<int>({{"x", 0}, {"y", 1}, {"z", 2}});
  if (const auto bins = table.find("bins")) planes.bins = static_cast<int>(bins->integer(1, 100000));
}

}  // namespace

FlowSettings read_flow_tables(const Setting& root) {
  FlowSettings flow{.source = root.place(), .fluid = read_fluid(root.table("fluid"))};
  if (const auto velocity = root.table("initial").find("velocity"))
    flow.initial.velocity = read_vector_expression(*velocity);
  for (const auto& [name, table] : root.table("scalar").entries()) flow.scalars.push_back(read_scalar(name, table));
  for (const auto& [name, table] : root.table("boundary").entries())
    flow.boundaries.push_back(read_boundary(name, table, flow));
  flow.step = read_step(root.table("time"));
  flow.pressure = read_pressure(root.table("pressure"));
  flow.les = read_les(root.table("les"));
  flow.convection = read_convection(root.table("convection"));
  flow.forces = read_named_tables<ForceSettings>(root, "forces", read_force);
  flow.probes = read_named_tables<ProbeSettings>(
      root, "probes", [](const Setting& table, ProbeSettings& probe) { probe.at = read_flow_vector(table.at("at")); });
  flow.lines = read_named_tables<LineSettings>(root, "lines", read_line);
  flow.plane_averages = read_named_tables<PlaneAverageSettings>(root, "plane_averages", read_plane_average);
  if (const auto statistics = root.find("statistics")) {
    const auto start = statistics->find("start");
    flow.statistics = {start ? start->non_negative() : 0};
  }
  return flow;
}

}  // namespace thalweg
