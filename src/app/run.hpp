// thalweg run: takes a case to its end.
#pragma once

#include <vector>

#include "app/command.hpp"

namespace thalweg {

struct RunOptions {
  std::string case_file;
  std::string out;  ///< By default results/NAME, after the case file or, for case.toml, its folder.
  std::vector<std::string> overrides;
  bool restart = false;
  bool timeline = false;
};

Outcome run_command(const RunOptions& options, const Context& context);

}  // namespace thalweg
