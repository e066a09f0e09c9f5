// Runs the threads of one launch on the CPU.
#pragma once

#include "device/gpu/runtime.hpp"

namespace thalweg {

/// Blocks run from last to first, which shows up a kernel that counts on the order of rows.
/// The addresses in `launch` must be ones that the host can read.
void run_emulated_grid(const KernelLaunch& launch, int warp_size);

}  // namespace thalweg
