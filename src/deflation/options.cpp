#include "deflation/options.hpp"

#include "core/error.hpp"

namespace thalweg {

PressureMethod parse_pressure_method(std::string_view name) {
  if (name == "multilevel") return PressureMethod::multilevel;
  if (name == "two-level") return PressureMethod::two_level;
  if (name == "jacobi") return PressureMethod::jacobi;
  refuse("unknown pressure method '{}'; the methods are multilevel, two-level and jacobi", name);
}

}  // namespace thalweg
