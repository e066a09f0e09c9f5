#include <cctype>

#include "app/mesh_commands.hpp"
#include "core/log.hpp"
#include "core/text_scanner.hpp"
#include "host/positions.hpp"
#include "host/setup/load_mesh.hpp"
#include "host/setup/mesh_summary.hpp"

namespace thalweg {
namespace {

/// JSON's strings are TOML's too.
std::string toml_text(const std::string& text) { return std::string(trim(Json(text).dump())); }

std::string toml_key(const std::string& name) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return std::ranges::all_of(name, is_bare) ? name : toml_text(name);
}

std::string toml_vector(const Vector& vector, int dimension) {
  const std::string round = position_text(vector, dimension);
  return fmt::format("[{}]", round.substr(1, round.size() - 2));
}

std::string_view guess_boundary_type(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  const auto has = [&](std::string_view part) { return name.contains(part); };
  if (has("wall")) return "wall";
  if (has("inlet") || has("inflow")) return "inlet";
  if (has("outlet") || has("outflow")) return "outlet";
  return has("sym") ? "symmetry" : "wall";
}

/// A unit speed into the mesh, across the boundary.
Vector inward_direction(const Communicator& ranks, const DualBoundary& boundary) {
  std::array<double, 3> sum{};
  for (const Vector& normal : boundary.normals)
    for (int axis = 0; axis < 3; ++axis) sum[axis] -= normal[axis];
  ranks.sum_each<double>(sum);
  const double size = std::max(std::hypot(sum[0], sum[1], sum[2]), std::numeric_limits<double>::min());
  const auto rounded = [&](int axis) { return std::round(1000 * sum[axis] / size) / 1000; };
  return {rounded(0), rounded(1), rounded(2)};
}

std::string mesh_table_text(const MeshOptions& options) {
  std::string text = fmt::format("[mesh]\nfile = {}  # relative to this file\n", toml_text(options.file.string()));
  for (const auto& [name, value] : options.parameters)
    text += fmt::format("parameters.{} = {}\n", toml_key(name), value);
  text +=
      options.scale != 1 ? fmt::format("scale = {}\n", options.scale) : "# scale = 0.001  # multiplies all positions\n";
  text += options.refine > 0 ? fmt::format("refine = {}\n", options.refine) : "# refine = 1  # halves every edge\n";
  if (options.partitioner != Partitioner::automatic)
    text += fmt::format("partitioner = \"{}\"\n", options.partitioner == Partitioner::metis ? "metis" : "scotch");
  if (options.even_neighbours) text += "even_neighbours = true\n";
  if (options.periodic_from_file) return text + "periodic = \"file\"\n";
  if (options.periodic.empty())
    return text + "# periodic = [[\"left\", \"right\"]]  # these then need no entry below\n";
  text += "periodic = [\n";
  for (const auto& [from, to] : options.periodic) text += fmt::format("  [{}, {}],\n", toml_text(from), toml_text(to));
  return text + "]\n";
}

}  // namespace

Outcome init_command(const MeshArgument& options, const Context& context) {
  if (options.is_case()) refuse("{}: init takes a mesh, not a case", options.file);
  const MeshOptions source = options.read(context.ranks);
  const LocalMesh mesh = load_mesh(context.ranks, source);
  const DualMesh dual = build_dual(mesh);
  const MeshSummary summary = summarise_mesh(mesh, dual);
  const auto extent = [&](const Bounds& bounds) {
    return "from " + position_text(bounds.low, mesh.dimension) + " to " + position_text(bounds.high, mesh.dimension);
  };
  const auto vector = [&](const Vector& value) { return toml_vector(value, mesh.dimension); };

  std::string text =
      fmt::format("# A starter case. Its mesh has {} cells, {}.\n", mesh.global_cells, extent(summary.bounds));
  text +=
      "# The boundary types are guessed from their names. Edit them, and the viscosity, then try thalweg check.\n\n";
  text += mesh_table_text(source);
  text += fmt::format("\n[fluid]\nviscosity = {:.2g}  # kinematic\n", 1e-3 * summary.bounds.longest_side());
  text += fmt::format("\n[initial]\nvelocity = {}  # numbers, or expressions in x, y and z\n", vector({}));
  text += "\n# Types: \"inlet\" (with a velocity), \"outlet\", \"wall\", \"slip\" and \"symmetry\".\n";
  const auto is_outlet = [](const MeshBoundary& boundary) { return guess_boundary_type(boundary.name) == "outlet"; };
  for (std::size_t b = 0; b < mesh.boundaries.size(); ++b) {
    const MeshBoundary& boundary = mesh.boundaries[b];
    std::string_view type = guess_boundary_type(boundary.name);
    if (type == "inlet" && std::ranges::none_of(mesh.boundaries, is_outlet)) type = "wall";
    text += fmt::format("[boundary.{}]  # {} faces, {}\ntype = \"{}\"\n", toml_key(boundary.name),
                        boundary.global_faces, extent(summary.boundaries[b].bounds), type);
    if (type == "inlet") text += "velocity = " + vector(inward_direction(mesh.ranks(), dual.boundaries[b])) + "\n";
    text += "\n";
  }
  text += "[time]\nsteps = 100  # or end = 10.0; the step is the largest stable one unless dt is given\n\n";
  text += "# [les]\n# model = \"wale\"\n\n";
  text += fmt::format("# [[probes]]\n# name = \"middle\"\n# at = {}\n\n",
                      vector(0.5 * (summary.bounds.low + summary.bounds.high)));
  text += "[output]\n# fields_every = 0.1  # simulated time; by default only the last state is written";
  if (!context.json) log_text(text);
  return {Json().set("case", text + "\n")};
}

}  // namespace thalweg
