// A device that the CPU plays, as strictly as a GPU may behave. It is for tests, and is slow.
#pragma once

#include "device/gpu/runtime.hpp"

namespace thalweg {

struct EmulatedOptions {
  int devices = 1;
  int warp_size = 32;
  std::size_t memory_bytes = std::size_t{16'000'000'000};

  /// From THALWEG_EMULATED_DEVICES, THALWEG_EMULATED_WARP and THALWEG_EMULATED_MB.
  static EmulatedOptions from_environment();
};

DeviceList emulated_devices(const EmulatedOptions& options = EmulatedOptions::from_environment());

}  // namespace thalweg
