#include "io/run_summary.hpp"

#include <sys/resource.h>

#include <cmath>

#include "io/checksum.hpp"

namespace thalweg {
namespace {

/// Counts are written without a decimal point.
Json json_of_figure(double value) {
  return value == std::round(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

void set_nested(Json& object, std::span<const std::string> keys, const Json& value) {
  if (keys.empty()) {
    object = value;
    return;
  }
  Json inner = object.has(keys[0]) ? object[keys[0]] : Json();
  set_nested(inner, keys.subspan(1), value);
  object.set(keys[0], inner);
}

}  // namespace

std::vector<NamedNumber> run_figures(const LocalMesh& mesh, Flow& flow) {
  std::vector<NamedNumber> figures = {{"nodes", static_cast<double>(mesh.global_nodes())},
                                      {"cells", static_cast<double>(mesh.global_cells)},
                                      {"steps", static_cast<double>(flow.steps())},
                                      {"time", flow.time()}};
  for (const NamedNumber& figure : flow.summary()) figures.push_back(figure);
  return figures;
}

Json nest_figures(std::span<const NamedNumber> figures) {
  Json nested;
  for (const auto& [name, value] : figures) {
    const std::size_t first = name.find('.');
    const std::size_t last = name.rfind('.');
    std::vector<std::string> keys = {name.substr(0, first)};
    if (first != last) keys.push_back(name.substr(first + 1, last - first - 1));
    if (last != std::string::npos) keys.push_back(name.substr(last + 1));
    set_nested(nested, keys, json_of_figure(value));
  }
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

std::int64_t peak_memory_bytes(const Communicator& ranks) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return ranks.sum<std::int64_t>(usage.ru_maxrss * 1024);
}

}  // namespace thalweg
