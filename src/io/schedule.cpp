#include "io/schedule.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace thalweg {

double Recurrence::next_time_after(double time) const {
  if (!every_time) return HUGE_VAL;
  for (const int ahead : {0, 1, 2}) {
    const double multiple = (std::floor(time / *every_time) + ahead) * *every_time;
    const double written = std::strtod(fmt::format("{:.15g}", multiple).c_str(), nullptr);
    if (written > time) return written;
  }
  return HUGE_VAL;
}

bool Recurrence::falls_in(std::int64_t step, double before, double after) const {
  return (every_steps && step % *every_steps == 0) || next_time_after(before) <= after;
}

}  // namespace thalweg
