// `thalweg solve`: the pressure solver on a system from files.
#pragma once

#include <string>
#include <vector>

#include "app/command.hpp"

namespace thalweg {

struct SolveOptions {
  std::string matrix, rhs, solution;
  double rtol = 1e-8;
  std::string method = "multilevel";
  std::vector<std::string> settings;  ///< name=value
  int repeat = 1;
};

Outcome solve_command(const SolveOptions& options, const Context& context);

}  // namespace thalweg
