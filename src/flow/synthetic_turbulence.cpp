#include "flow/synthetic_turbulence.hpp"

#include <numbers>

#include "core/random.hpp"

namespace thalweg {

std::vector<FourierMode> turbulence_modes(const InletTurbulence& turbulence, double spacing, int dimension) {
  constexpr int count = 128;
  std::uint64_t key = 0;
  const auto random_direction = [&] {
    for (;;) {
      const Vector v = {signed_noise(key++), signed_noise(key++), dimension == 3 ? signed_noise(key++) : 0};
      if (dot(v, v) <= 1) return unit_vector(v);
    }
  };
  const double energetic = 0.747 / turbulence.length;  // so that `length` is the integral length
  const double highest = std::numbers::pi / (2 * spacing), lowest = 0.25 * std::min(energetic, highest);
  std::vector<FourierMode> modes;
  double total_energy = 0;
  for (int k = 0; k < count; ++k) {
    const double wavenumber = lowest * std::pow(highest / lowest, (k + 0.5) / count), ratio = wavenumber / energetic;
    const double energy = std::pow(ratio, 5) / std::pow(1 + ratio * ratio, 17.0 / 6);  // E(k) dk, as dk grows with k
    const Vector wave = random_direction();
    const Vector across = unit_vector(cross(wave, dimension == 3 ? random_direction() : Vector{0, 0, 1}));
    modes.push_back({wavenumber * wave, std::sqrt(energy) * across, std::numbers::pi * signed_noise(key++)});
    total_energy += energy;
  }
  for (FourierMode& mode : modes)
    mode.amplitude = turbulence.intensity * std::sqrt(2 * dimension / total_energy) * mode.amplitude;
  return modes;
}

}  // namespace thalweg
