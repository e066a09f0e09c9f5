#include "io/measurement_tables.hpp"

#include <set>

#include "io/flow_values.hpp"

namespace thalweg {
namespace {

/// Each [[key]] table, with a name of its own.
template <class Entry, class Read>
std::vector<Entry> read_named_tables(const Setting& root, std::string_view key, VectorReader vectors,
                                     const Read& read) {
  std::vector<Entry> entries;
  std::set<std::string> names;
  for (const Setting& table : root.tables(key)) {
    const Setting name = table.at("name");
    check_output_name(name, name.text());
    if (!names.insert(name.text()).second) name.refuse("'{}' is used twice", name.text());
    entries.push_back({.name = name.text(), .place = table.place()});
    read(table, vectors, entries.back());
  }
  return entries;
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
  planes.axis = read_axis(table.at("normal"));
  if (const auto bins = table.find("bins")) planes.bins = static_cast<int>(bins->integer(1, 100000));
}

}  // namespace

void read_measurement_tables(const Setting& root, FlowSettings& flow) {
  const VectorReader vectors(flow.vector_forms);
  flow.forces = read_named_tables<ForceSettings>(root, "forces", vectors, read_force);
  flow.probes = read_named_tables<ProbeSettings>(root, "probes", vectors, read_probe);
  flow.lines = read_named_tables<LineSettings>(root, "lines", vectors, read_line);
  flow.plane_averages = read_named_tables<PlaneAverageSettings>(root, "plane_averages", vectors, read_plane_average);
  if (const auto statistics = root.find("statistics")) {
    const auto start = statistics->find("start");
    flow.statistics = {start ? start->non_negative() : 0};
  }
}

}  // namespace thalweg
