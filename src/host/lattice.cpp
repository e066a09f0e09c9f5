#include "host/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace thalweg {

Vector Lattice::part_across(const Vector& vector) const {
  Vector across = vector;
  for (std::size_t a = 0; a < periods_.size(); ++a) across -= dot(vector, reciprocals_[a]) * periods_[a];
  return across;
}

bool Lattice::add(const Vector& period) {
  const Vector across = part_across(period);
  if (periods_.size() == 3 || !(dot(across, across) > 1e-8 * dot(period, period))) return false;
  const Vector reciprocal = (1 / dot(across, across)) * across;
  for (Vector& earlier : reciprocals_) earlier -= dot(earlier, period) * reciprocal;
  periods_.push_back(period);
  reciprocals_.push_back(reciprocal);
  return true;
}

Vector Lattice::translation(const Steps& steps) const {
  Vector sum{};
  for (std::size_t a = 0; a < periods_.size(); ++a) sum += static_cast<double>(steps[a]) * periods_[a];
  return sum;
}

Lattice::Steps Lattice::nearest_steps(const Vector& offset) const {
  constexpr double most = 1e9;
  Steps steps{};
  for (std::size_t a = 0; a < periods_.size(); ++a)
    steps[a] = static_cast<int>(std::lround(std::clamp(dot(offset, reciprocals_[a]), -most, most)));
  return steps;
}

}  // namespace thalweg
