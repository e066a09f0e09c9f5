#include "io/flow_tables.hpp"

#include <algorithm>

namespace thalweg {
namespace {

Expression read_expression(const Setting& value) {
  return value.is_text() ? Expression(value.text(), value.place()) : Expression(value.number());
}

/// Reads vectors of two or three components, and notes which meshes they suit.
class VectorReader {
 public:
  explicit VectorReader(VectorForms& forms) : forms_(&forms) {}

  [[nodiscard]] VectorExpression expression(const Setting& value) const {
    const auto parts = value.list(2, 3);
    VectorExpression vector = {read_expression(parts[0]), read_expression(parts[1])};
    if (parts.size() == 3) vector.z = read_expression(parts[2]);
    if (parts.size() == 2) forms_->without_z = value.place();
    if (!vector.z.is_zero()) forms_->out_of_plane = value.place();
    return vector;
  }

  /// Numbers, or formulas without variables such as "2 * pi".
  [[nodiscard]] Vector constant(const Setting& value) const {
    const VectorExpression vector = expression(value);
    if (!vector.is_constant()) value.refuse("this cannot depend on x, y, z or t");
    return vector({}, 0);
  }

  [[nodiscard]] Vector nonzero(const Setting& value) const {
    const Vector vector = constant(value);
    if (!(pack::norm(vector) > 0)) value.refuse("must not be zero");
    return vector;
  }

  [[nodiscard]] Vector direction(const Setting& value) const {
    const Vector vector = nonzero(value);
    return (1 / pack::norm(vector)) * vector;
  }

 private:
  VectorForms* forms_;
};

/// Names become parts of file names, so they hold no path.
void check_output_name(const Setting& where, const std::string& name) {
  const auto is_unsafe = [](unsigned char c) { return c == '/' || c == '\\' || c < ' '; };
  if (name.empty() || name.size() > 200 || std::ranges::any_of(name, is_unsafe))
    where.refuse("a name has 1 to 200 bytes, and no slash or control character");
}

/// Each [[key]] table, with a name of its own.
template <class Entry, class Read>
std::vector<Entry> read_named_tables(const Setting& root, std::string_view key, VectorReader vectors,
                                     const Read& read) {
  std::vector<Entry> entries;
  for (const Setting& table : root.tables(key)) {
    const Setting name = table.at("name");
    check_output_name(name, name.text());
    if (std::ranges::count(entries, name.text(), &Entry::name) > 0) name.refuse("'{}' is used twice", name.text());
    entries.push_back({.name = name.text(), .place = table.place()});
    read(table, vectors, entries.back());
  }
  return entries;
}

FluidSettings read_fluid(const Setting& table, VectorReader vectors) {
  FluidSettings fluid;
  fluid.viscosity = table.at("viscosity").non_negative();
  if (const auto density = table.find("density")) fluid.density = density->positive();
  if (const auto force = table.find("body_force")) fluid.body_force = vectors.expression(*force);
  if (const auto bulk = table.find("bulk_velocity")) fluid.bulk_velocity = vectors.nonzero(*bulk);
  return fluid;
}

bool is_built_in_name(std::string_view name) {
  constexpr std::string_view taken[] = {"x",
                                        "y",
                                        "z",
                                        "u",
                                        "v",
                                        "w",
                                        "p",
                                        "uu",
                                        "vv",
                                        "ww",
                                        "uv",
                                        "vw",
                                        "uw",
                                        "velocity",
                                        "pressure",
                                        "eddy_viscosity",
                                        "reynolds_stress",
                                        "vorticity",
                                        "q_criterion",
                                        "wall_shear",
                                        "y_plus",
                                        "flux_imbalance"};
  return std::ranges::count(taken, name) > 0 || name.starts_with("mean_") || name.ends_with("_variance");
}

ScalarSettings read_scalar(const std::string& name, const Setting& table, VectorReader vectors) {
  check_output_name(table, name);
  if (is_built_in_name(name)) table.refuse("the flow's own output uses the name '{}'", name);
  ScalarSettings scalar{.name = name, .diffusivity = table.at("diffusivity").non_negative()};
  if (const auto initial = table.find("initial")) scalar.initial = read_expression(*initial);
  if (const auto source = table.find("source")) scalar.source = read_expression(*source);
  if (const auto schmidt = table.find("turbulent_schmidt")) scalar.turbulent_schmidt = schmidt->positive();
  if (const auto buoyancy = table.find("buoyancy")) scalar.buoyancy = vectors.constant(*buoyancy);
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

BoundarySettings read_boundary(const std::string& name, const Setting& table, const FlowSettings& flow,
                               VectorReader vectors) {
  using enum BoundaryType;
  BoundarySettings boundary{.name = name, .place = table.place()};
  boundary.type = table.at("type").choice<BoundaryType>(
      {{"wall", wall}, {"inlet", inlet}, {"outlet", outlet}, {"slip", slip}, {"symmetry", symmetry}});
  if (boundary.type == inlet) read_inlet(table, flow.fluid.density, boundary);
  if (boundary.type == inlet || boundary.type == wall) {
    const bool needed = boundary.type == inlet && !boundary.flow_rate;
    if (const auto velocity = needed ? table.at("velocity") : table.find("velocity"))
      boundary.velocity = vectors.expression(*velocity);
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

PressureSettings read_pressure(const Setting& table, const StepSettings& step) {
  PressureSettings pressure;
  // The solver's error would otherwise keep the flow from ever looking steady.
  if (step.steady) pressure.rtol = std::clamp(*step.steady / 100, 1e-11, pressure.rtol);
  for (const char* key : {"method", "max_iterations", "recycled_solutions", "elements_per_vertex", "graph_solver",
                          "ghost_layers", "gather", "placement", "product"}) {
    const auto value = table.find(key);
    if (!value) continue;
    const std::string text = value->is_text() ? value->text() : std::to_string(value->integer());
    try {
      set_option(pressure.solver, key, text);
    } catch (const Error& error) {
      value->refuse("{}", error.what());
    }
  }
  if (const auto rtol = table.find("rtol")) {
    pressure.rtol = rtol->positive();
    if (pressure.rtol >= 1) rtol->refuse("must be less than 1");
  }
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

void read_force(const Setting& table, VectorReader vectors, ForceSettings& force) {
  force.boundaries = table.at("boundaries").texts(1);
  if (const auto velocity = table.find("reference_velocity")) force.reference_velocity = velocity->positive();
  if (const auto area = table.find("reference_area")) force.reference_area = area->positive();
  if (const auto length = table.find("reference_length")) force.reference_length = length->positive();
  if (const auto drag = table.find("drag_direction")) force.drag_direction = vectors.direction(*drag);
  if (const auto lift = table.find("lift_direction")) force.lift_direction = vectors.direction(*lift);
}

void read_probe(const Setting& table, VectorReader vectors, ProbeSettings& probe) {
  probe.at = vectors.constant(table.at("at"));
}

void read_line(const Setting& table, VectorReader vectors, LineSettings& line) {
  line.from = vectors.constant(table.at("from"));
  line.to = vectors.constant(table.at("to"));
  if (const auto points = table.find("points")) line.points = static_cast<int>(points->integer(2, 100000));
}

void read_plane_average(const Setting& table, VectorReader /*vectors*/, PlaneAverageSettings& planes) {
  planes.axis = table.at("normal").choice<int>({{"x", 0}, {"y", 1}, {"z", 2}});
  if (const auto bins = table.find("bins")) planes.bins = static_cast<int>(bins->integer(1, 100000));
}

}  // namespace

FlowSettings read_flow_tables(const Setting& root) {
  FlowSettings flow{.source = root.place()};
  const VectorReader vectors(flow.vector_forms);
  flow.fluid = read_fluid(root.table("fluid"), vectors);
  if (const auto velocity = root.table("initial").find("velocity"))
    flow.initial.velocity = vectors.expression(*velocity);
  for (const auto& [name, table] : root.table("scalar").entries())
    flow.scalars.push_back(read_scalar(name, table, vectors));
  for (const auto& [name, table] : root.table("boundary").entries())
    flow.boundaries.push_back(read_boundary(name, table, flow, vectors));
  flow.step = read_step(root.table("time"));
  flow.pressure = read_pressure(root.table("pressure"), flow.step);
  flow.les = read_les(root.table("les"));
  flow.convection = read_convection(root.table("convection"));
  flow.forces = read_named_tables<ForceSettings>(root, "forces", vectors, read_force);
  flow.probes = read_named_tables<ProbeSettings>(root, "probes", vectors, read_probe);
  flow.lines = read_named_tables<LineSettings>(root, "lines", vectors, read_line);
  flow.plane_averages = read_named_tables<PlaneAverageSettings>(root, "plane_averages", vectors, read_plane_average);
  if (const auto statistics = root.find("statistics")) {
    const auto start = statistics->find("start");
    flow.statistics = {start ? start->non_negative() : 0};
  }
  return flow;
}

}  // namespace thalweg
