// When a run ends, and when it writes.
#pragma once

#include <cstdint>
#include <optional>

namespace thalweg {

/// Depends only on step and time, so a restarted run keeps to it with no state of its own.
struct Recurrence {
  std::optional<double> every_time;
  std::optional<std::int64_t> every_steps;

  [[nodiscard]] bool is_set() const { return every_time || every_steps; }
  /// The first multiple of every_time after `time`, as one would write it: 0.3, not 0.30000000000000004.
  [[nodiscard]] double next_time_after(double time) const;
  /// Whether it falls due in step number `step`, which went from `before` to `after`.
  [[nodiscard]] bool falls_in(std::int64_t step, double before, double after) const;
};

/// Whichever comes first.
struct RunLength {
  std::optional<double> end;
  std::optional<std::int64_t> steps;
};

}  // namespace thalweg
