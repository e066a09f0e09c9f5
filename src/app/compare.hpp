// thalweg compare: one case on two back ends.
#pragma once

#include <vector>

#include "app/command.hpp"
#include "io/comparison.hpp"

namespace thalweg {

struct CompareOptions {
  std::string case_file;
  std::vector<std::string> devices;  ///< By default the CPU, and --device or else the emulated device.
  std::string out;                   ///< A folder for compare.json and compare.html.
  std::vector<std::string> overrides;
  ComparisonScope scope;
  double tolerance = 1e-6;
  double pressure_rtol = 1e-10;
};

Outcome compare_command(const CompareOptions& options, const Context& context);

/// The same on executors that are open already.
Outcome compare_on(Executor& first, Executor& second, const CompareOptions& options, const Communicator& ranks);

}  // namespace thalweg
