// The translations under which a periodic mesh repeats.
#pragma once

#include <array>
#include <vector>

#include "core/vec3.hpp"

namespace thalweg {

class Lattice {
 public:
  using Steps = std::array<int, 3>;  ///< A whole number of each period.

  [[nodiscard]] const std::vector<Vector>& periods() const { return periods_; }
  /// The part of a vector that is normal to every period.
  [[nodiscard]] Vector part_across(const Vector& vector) const;
  /// Adds a period, unless it lies in the span of those before; says whether it did.
  bool add(const Vector& period);

  [[nodiscard]] Vector translation(const Steps& steps) const;
  [[nodiscard]] Steps nearest_steps(const Vector& offset) const;
  /// `offset` less the whole periods in it.
  [[nodiscard]] Vector wrap(const Vector& offset) const {
    return periods_.empty() ? offset : offset - translation(nearest_steps(offset));
  }

 private:
  std::vector<Vector> periods_;
  std::vector<Vector> reciprocals_;  ///< reciprocals_[a] . periods_[b] is one if a is b, and else zero.
};

}  // namespace thalweg
