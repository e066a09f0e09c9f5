#include "flow/time_series.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace thalweg {
namespace {

/// A rise counts only after a dip of `margin` below `level`, so that ripples add none.
double rising_frequency(std::span<const double> times, std::span<const double> values, double level, double margin) {
  std::vector<double> rises;
  bool dipped = false;
  for (std::size_t k = 1; k < times.size(); ++k) {
    dipped = dipped || values[k - 1] < level - margin;
    if (!dipped || values[k] < level) continue;
    rises.push_back(std::lerp(times[k - 1], times[k], (level - values[k - 1]) / (values[k] - values[k - 1])));
    dipped = false;
  }
  return rises.size() < 2 ? NAN : static_cast<double>(rises.size() - 1) / (rises.back() - rises.front());
}

}  // namespace

SignalFigures describe_signal(std::span<const double> times, std::span<const double> values, double start) {
  const auto first = static_cast<std::size_t>(std::ranges::upper_bound(times, start) - times.begin());
  if (first == times.size()) return {NAN, NAN, NAN, NAN, NAN};
  const auto average = [&](const auto& function) {
    double sum = 0;
    for (std::size_t k = first; k < times.size(); ++k)
      sum += (times[k] - (k == first ? start : times[k - 1])) * function(values[k]);
    return sum / (times.back() - start);
  };
  const double mean = average([](double value) { return value; });
  const double rms = std::sqrt(average([&](double value) { return (value - mean) * (value - mean); }));
  const auto [least, most] = std::ranges::minmax(values.subspan(first));
  const double margin = std::max(0.5 * rms, 1e-4 * std::abs(mean));
  return {mean, rms, least, most, rising_frequency(times.subspan(first), values.subspan(first), mean, margin)};
}

}  // namespace thalweg
