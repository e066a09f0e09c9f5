#include "io/run_summary.hpp"

#include <cmath>

#include "io/checksum.hpp"

namespace thalweg {
namespace {

/// Counts are written without a decimal point.
Json json_of_figure(double value) {
  return value == std::round(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

}  // namespace

std::vector<Figure> run_figures(const LocalMesh& mesh, Flow& flow) {
  std::vector<Figure> figures = {{{"nodes"}, static_cast<double>(mesh.global_nodes())},
                                 {{"cells"}, static_cast<double>(mesh.global_cells)},
                                 {{"steps"}, static_cast<double>(flow.steps())},
                                 {{"time"}, flow.time()}};
  for (const Figure& figure : flow.summary()) figures.push_back(figure);
  return figures;
}

Json nest_figures(std::span<const Figure> figures) {
  Json nested;
  for (const auto& [keys, value] : figures) nested.set_within(keys, json_of_figure(value));
  return nested;
}

std::string checksum_of_fields(const LocalMesh& mesh, Flow& flow) {
  std::uint64_t checksum = 0;
  for (const std::string& name : flow.state_field_names()) {
    const NodalField field = flow.field(name);
    const std::size_t width = field.components;
    std::uint64_t part = 0;
    for (Index node = 0; node < mesh.owned(); ++node) {
      part += checksum_part(std::span(field.values).subspan(node * width, width), mesh.global_ids[node] * width);
    }
    checksum = scramble(checksum) + mesh.ranks().sum(part);
  }
  return hexadecimal(checksum);
}

}  // namespace thalweg
