// A line plot of a quantity over time.
#pragma once

#include <span>
#include <string>

namespace thalweg {

struct Plot {
  std::string title;
  std::span<const double> times, values;
  bool logarithmic = false;
  double fit_from = 0;  ///< Values before this time, such as those of an impulsive start, may lie off the scale.
};

/// Its size does not grow with the number of samples, and no peak is lost. Empty if there is nothing to draw.
std::string draw_svg(const Plot& plot);

}  // namespace thalweg
