#include "app/mesh_commands.hpp"
#include "core/log.hpp"
#include "flow/memory_need.hpp"
#include "host/positions.hpp"
#include "host/setup/load_mesh.hpp"
#include "host/setup/mesh_summary.hpp"
#include "io/checksum.hpp"
#include "io/run_output.hpp"

namespace thalweg {
namespace {

Json json_of(const Vector& vector, int dimension) {
  Json list = Json::array();
  for (int axis = 0; axis < dimension; ++axis) list.push(vector[axis]);
  return list;
}

void report_size(const LocalMesh& mesh, const MeshSummary& summary, Json& json) {
  Json shapes;
  std::string listed;
  for (std::size_t k = 0; k < mesh.cells.size(); ++k) {
    const std::string name(topology(mesh.cells[k].shape).name);
    shapes.set(name, summary.cells[k]);
    listed += fmt::format("{}{} {}", k > 0 ? ", " : "", name, summary.cells[k]);
  }
  log_line("{}: {}D, {} nodes, {} pairs, {} cells ({})", mesh.source, mesh.dimension, mesh.global_nodes(),
           summary.pairs, mesh.global_cells, listed);
  log_line("  volume {:.9g}, from {} to {}", summary.volume, position_text(summary.bounds.low, mesh.dimension),
           position_text(summary.bounds.high, mesh.dimension));
  Json periods = Json::array();
  for (const Vector& period : mesh.lattice.periods()) {
    log_line("  periodic under {}", position_text(period, mesh.dimension));
    periods.push(json_of(period, mesh.dimension));
  }
  Json notes = Json::array();
  for (const std::string& note : mesh.notes) {
    log_line("  {}", note);
    notes.push(note);
  }
  json.set("dimension", mesh.dimension).set("nodes", mesh.global_nodes()).set("pairs", summary.pairs);
  json.set("cells", mesh.global_cells).set("shapes", shapes).set("volume", summary.volume).set("periods", periods);
  json.set("bounds", Json::array()
                         .push(json_of(summary.bounds.low, mesh.dimension))
                         .push(json_of(summary.bounds.high, mesh.dimension)));
  json.set("notes", notes).set("fingerprint", hexadecimal(mesh.fingerprint));
}

Json report_boundaries(const LocalMesh& mesh, const MeshSummary& summary) {
  Json faces;
  log_line("boundaries{}", mesh.boundaries.empty() ? ": none" : "");
  for (std::size_t b = 0; b < mesh.boundaries.size(); ++b) {
    const auto& [area, bounds] = summary.boundaries[b];
    log_line("  {:<20} {:>8} faces, area {:.6g}, from {} to {}", mesh.boundaries[b].name,
             mesh.boundaries[b].global_faces, area, position_text(bounds.low, mesh.dimension),
             position_text(bounds.high, mesh.dimension));
    faces.set(mesh.boundaries[b].name, mesh.boundaries[b].global_faces);
  }
  return faces;
}

Json report_quality(const MeshSummary& summary, int dimension) {
  Json quality;
  log_line("quality");
  const auto report = [&](std::string name, const WorstCell& worst) {
    log_line("  {:<20} {:>8.3g} at {}", name, worst.value, position_text(worst.position, dimension));
    std::ranges::replace(name, ' ', '_');
    quality.set(name, Json().set("value", worst.value).set("at", json_of(worst.position, dimension)));
  };
  report("shortest edge", summary.shortest_edge);
  report("largest edge ratio", summary.edge_ratio);
  report("least corner sine", summary.corner_sine);
  return quality;
}

Json report_partition(const PartitionSummary& partition, GlobalIndex pairs) {
  if (partition.parts > 1)
    log_line("partition into {}: imbalance {:.3f}, cut {} pairs ({:.2f}%), neighbours at most {} and {:.1f} on average",
             partition.parts, partition.imbalance, partition.cut,
             100.0 * static_cast<double>(partition.cut) / static_cast<double>(pairs), partition.most_neighbours,
             partition.mean_neighbours);
  Json json;
  json.set("parts", partition.parts).set("imbalance", partition.imbalance).set("cut", partition.cut);
  return json.set("most_neighbours", partition.most_neighbours).set("mean_neighbours", partition.mean_neighbours);
}

/// Sets the flow up, so as to refuse just what a run would.
Json report_inflow(const Case& settings, const LocalMesh& mesh) {
  const auto executor = make_cpu_executor();
  Flow flow(*executor, mesh, settings.flow.with_own_product());
  check_output_names(settings, mesh, flow);
  const std::vector<Figure> figures = flow.summary();
  Json rates;
  for (const BoundarySettings& boundary : settings.flow.boundaries) {
    if (boundary.type != BoundaryType::inlet) continue;
    const double rate = std::ranges::find(figures, "boundaries." + boundary.name + ".inflow", &Figure::name)->value;
    log_line("inflow through {}: {:.6g}", boundary.name, rate);
    rates.set(boundary.name, rate);
  }
  return rates;
}

std::uint64_t report_memory(const LocalMesh& mesh, const DualMesh& dual, const FlowSettings& settings) {
  constexpr std::uint64_t host_bytes_a_node = 300;
  constexpr std::uint64_t host_bytes_a_pair = 40;
  const auto device = mesh.ranks().sum<std::uint64_t>(memory_need(mesh, dual, settings));
  const auto host = mesh.ranks().sum(host_bytes_a_node * mesh.nodes() + host_bytes_a_pair * dual.pairs.entries());
  log_line("over all ranks, a run needs about {:.3g} GB for its fields and solver, and {:.3g} GB more on the host",
           1e-9 * static_cast<double>(device), 1e-9 * static_cast<double>(host));
  return device + host;
}

Json report_mesh(const LocalMesh& mesh, const MeshOptions& source, const FlowSettings& settings, int parts) {
  const DualMesh dual = build_dual(mesh);
  const MeshSummary summary = summarise_mesh(mesh, dual);
  Json json;
  report_size(mesh, summary, json);
  json.set("boundaries", report_boundaries(mesh, summary));
  json.set("quality", report_quality(summary, mesh.dimension));
  json.set("partition",
           report_partition(parts > 0 ? preview_partition(mesh, dual, parts, source) : summarise_partition(mesh, dual),
                            summary.pairs));
  return json.set("memory_bytes", report_memory(mesh, dual, settings));
}

}  // namespace

Outcome check_command(const CheckOptions& options, const Context& context) {
  if (options.parts > 0 && context.ranks.size() > 1)
    refuse("--parts previews a partition on one rank; leave out mpirun");
  const auto whole_case =
      options.is_case() ? std::optional(read_case(context.ranks, options.file, options.overrides)) : std::nullopt;
  const MeshOptions source = whole_case ? whole_case->mesh : options.read(context.ranks);
  const LocalMesh mesh = load_mesh(context.ranks, source);
  Json json = report_mesh(mesh, source, whole_case ? whole_case->flow : FlowSettings(), options.parts);
  if (whole_case) json.set("inflow", report_inflow(*whole_case, mesh));
  log_line("the {} is valid", whole_case ? "case" : "mesh");
  return {json};
}

}  // namespace thalweg
