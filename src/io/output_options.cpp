#include "io/output_options.hpp"

#include <algorithm>
#include <set>

#include "core/spelling.hpp"
#include "io/flow_values.hpp"
#include "io/wall_time.hpp"

namespace thalweg {
namespace {

Recurrence read_recurrence(const Setting& output, const std::string& key) {
  Recurrence recurrence;
  if (const auto time = output.find(key)) recurrence.every_time = time->positive();
  if (const auto steps = output.find(key + "_steps")) recurrence.every_steps = steps->integer(1);
  return recurrence;
}

NameList read_name_list(const Setting& list) {
  std::set<std::string> seen;
  for (const std::string& name : list.texts()) {
    if (!seen.insert(name).second) list.refuse("'{}' is listed twice", name);
  }
  return {list.texts(), list.place()};
}

std::string read_mpi_io_hint(const std::string& key, const Setting& hint) {
  // Open MPI has the lowest limits, and ends the job on a hint that passes them.
  constexpr std::size_t longest_key = 35;
  constexpr std::size_t longest_value = 255;
  std::string value = hint.is_number() ? std::to_string(hint.integer(0, INT64_MAX)) : hint.text();
  if (key.empty() || key.size() > longest_key || value.empty() || value.size() > longest_value) {
    hint.refuse("a hint's name has 1 to {} characters, and its value 1 to {}", longest_key, longest_value);
  }
  return value;
}

}  // namespace

std::vector<std::size_t> NameList::positions_among(const std::vector<std::string>& known) const {
  std::vector<std::size_t> positions;
  for (const std::string& name : names) {
    positions.push_back(std::find(known.begin(), known.end(), name) - known.begin());
    if (positions.back() == known.size()) refuse("{}: there is no '{}'; {}", place, name, suggest_name(name, known));
  }
  return positions;
}

OutputOptions read_output_table(const Setting& output) {
  OutputOptions options;
  options.snapshots = read_recurrence(output, "fields_every");
  if (const auto fields = output.find("fields")) options.fields = read_name_list(*fields);
  if (const auto boundaries = output.find("boundaries")) options.boundaries = read_name_list(*boundaries);
  if (const auto format = output.find("format")) {
    options.files.format =
        format->choice<FieldFileFormat>({{"hdf5", FieldFileFormat::hdf5}, {"vtk", FieldFileFormat::vtk}});
  }
  if (const auto precision = output.find("precision")) {
    options.files.single_precision = precision->choice<bool>({{"single", true}, {"double", false}});
  }
  for (const auto& [key, hint] : output.table("mpi_io").entries())
    options.files.mpi_io_hints[key] = read_mpi_io_hint(key, hint);
  if (const auto normal = output.find("picture_normal")) options.picture_normal = read_axis(*normal);
  options.checkpoints = read_recurrence(output, "checkpoint_every");
  if (const auto wall = output.find("checkpoint_every_wall")) options.checkpoint_wall_seconds = read_wall_time(*wall);
  if (const auto last = output.find("final_checkpoint")) options.final_checkpoint = last->boolean();
  return options;
}

}  // namespace thalweg
