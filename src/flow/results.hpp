// The forms in which a flow hands out numbers, fields and its state.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/buffer.hpp"

namespace thalweg {

struct NamedNumber {
  std::string name;
  double value = 0;
};

/// A number of a run's summary, under nested keys. Those may be the user's names, with dots of their own.
struct Figure {
  std::vector<std::string> keys;
  double value = 0;

  [[nodiscard]] std::string name() const {
    std::string dotted;
    for (const std::string& key : keys) dotted += key + '.';
    dotted.pop_back();
    return dotted;
  }
};

/// The names of series and of tables of samples. The user's name follows each prefix.
namespace table_names {
inline const std::string history = "history", probes = "probes";
inline const std::string forces_prefix = "forces_", line_prefix = "line_", planes_prefix = "planes_";

inline bool is_one(std::string_view name) {
  return name == history || name == probes || name.starts_with(forces_prefix) || name.starts_with(line_prefix) ||
         name.starts_with(planes_prefix);
}
}  // namespace table_names

/// One row of a time series; step and time are not among the columns.
struct SeriesRow {
  std::string name;
  std::vector<NamedNumber> columns;
};

struct SampleTable {
  std::string name;
  std::vector<std::string> columns;
  std::vector<std::vector<double>> rows;
};

/// The components of each owned node, side by side. Six are a symmetric tensor: xx, yy, zz, xy, yz, xz.
struct NodalField {
  int components = 1;
  Buffer<double> values;
};

/// All that a flow needs to go on with the same bits. Which names it holds depends on the case.
struct FlowState {
  std::map<std::string, NodalField> nodal;
  /// For each owned node in turn, one value for each neighbour, in the order of the neighbours' global ids.
  std::map<std::string, Buffer<double>> pairs;
  std::map<std::string, Buffer<double>> numbers;  ///< The same on every rank.
};

}  // namespace thalweg
