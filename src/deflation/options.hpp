// How the pressure solver is set up and when it stops.
#pragma once

#include <string_view>

namespace thalweg {

enum class PressureMethod { multilevel, two_level, jacobi };

/// "multilevel", "two-level" or "jacobi"; anything else is refused.
PressureMethod parse_pressure_method(std::string_view name);

struct PressureOptions {
  PressureMethod method = PressureMethod::multilevel;
  int max_iterations = 20000;
  int recycled_solutions = 0;  ///< How many earlier solutions shape the first guess.
};

/// A solve ends once the 2-norm of b - A x is at most max(relative * |b|, absolute).
struct Tolerance {
  double relative = 1e-8;
  double absolute = 0;
};

}  // namespace thalweg
