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

/// One row of a time series. `name` is "history", "forces_NAME" or "probes"; step and time are not among the columns.
struct SeriesRow {
  std::string name;
  std::vector<NamedNumber> columns;
};

/// `name` is "line_NAME" or "planes_NAME".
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
