#include "io/svg_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "io/escape.hpp"

namespace thalweg {
namespace {

struct PlotAxis {
  double start, end;  ///< In pixels.
  double low = HUGE_VAL, high = -HUGE_VAL;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  void widen(double share) {
    const double least = low == 0 && high == 0 ? 1 : 1e-4 * std::max(std::abs(low), std::abs(high));
    const double margin = high - low < least ? least : share * (high - low);
    low -= margin;
    high += margin;
  }
  [[nodiscard]] double pixel(double value) const {
    return std::lerp(start, end, std::clamp((value - low) / (high - low), 0.0, 1.0));
  }
  /// Up to six multiples of 1, 2 or 5 times a power of ten.
  [[nodiscard]] std::vector<double> ticks(double least_step) const {
    const double rough = std::max((high - low) / 5, least_step);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    std::vector<double> values;
    for (int k = 0; k < 6; ++k) {
      const double value = (std::ceil(low / step) + k) * step;
      if (value <= high) values.push_back(value);
    }
    return values;
  }
};

}  // namespace

std::string draw_svg(const Plot& plot) {
  PlotAxis x{70, 490};
  PlotAxis y{200, 30};
  const auto each_sample = [&](const auto& visit) {
    for (std::size_t k = 0; k < std::min(plot.times.size(), plot.values.size()); ++k) {
      const double value = plot.logarithmic ? std::log10(plot.values[k]) : plot.values[k];
      if (std::isfinite(value) && std::isfinite(plot.times[k])) visit(plot.times[k], value);
    }
  };
  each_sample([&](double time, double value) {
    x.include(time);
    if (time >= plot.fit_from) y.include(value);
  });
  if (y.low > y.high) return {};
  if (plot.logarithmic) {
    y.include(std::floor(y.low));
    y.include(std::ceil(y.high));
  }
  x.widen(0);
  y.widen(0.05);

  std::string svg = fmt::format(R"(<svg viewBox="0 0 510 240" role="img"><text class="title" x="{}" y="18">{}</text>)",
                                x.start, escape_markup(plot.title));
  for (const double tick : y.ticks(plot.logarithmic ? 1 : 0)) {
    svg += fmt::format(R"(<path d="M{0} {1:.1f}H{2}" stroke="#e3e7ec"/>)"
                       R"(<text x="{0}" y="{1:.1f}" dx="-6" dy="4" text-anchor="end">{3:.6g}</text>)",
                       x.start, y.pixel(tick), x.end, plot.logarithmic ? std::pow(10, tick) : tick);
  }
  for (const double tick : x.ticks(0)) {
    svg += fmt::format(R"(<text x="{:.1f}" y="216" text-anchor="middle">{:.6g}</text>)", x.pixel(tick), tick);
  }
  svg += R"(<text x="280" y="234" text-anchor="middle">time</text>)";

  // Each half pixel of time keeps its least and greatest value.
  std::map<long, PlotAxis> columns;
  each_sample([&](double time, double value) { columns[std::lround(2 * x.pixel(time))].include(value); });
  svg += R"(<polyline fill="none" stroke="#1f5fa8" stroke-width="1.3" stroke-linejoin="round" points=")";
  for (const auto& [half_pixel, range] : columns) {
    svg += fmt::format("{0},{1:.1f} {0},{2:.1f} ", 0.5 * static_cast<double>(half_pixel), y.pixel(range.low),
                       y.pixel(range.high));
  }
  return svg + "\"/></svg>\n";
}

}  // namespace thalweg
