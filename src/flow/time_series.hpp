// Figures of a signal that was sampled once a step.
#pragma once

#include <span>

namespace thalweg {

/// All are NaN where the samples do not give them.
struct SignalFigures {
  double mean, rms;  ///< Weighted by time; `rms` is about the mean.
  double min, max;
  double frequency;  ///< Of the rises through the mean.
};

/// Of the samples later than `start`. Each stands for the time since the one before it.
SignalFigures describe_signal(std::span<const double> times, std::span<const double> values, double start);

}  // namespace thalweg
