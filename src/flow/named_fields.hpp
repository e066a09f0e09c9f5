// Nodal fields that can be asked for by name.
#pragma once

#include <functional>

#include "flow/results.hpp"

namespace thalweg {

struct NamedField {
  std::string name;
  std::vector<std::string> columns;  ///< What its components are called in a table.
  std::function<NodalField()> download;
};

}  // namespace thalweg
