// Included by *_kernels.cpp files, which the build compiles once for each back end.
#pragma once

#include "device/cpu_launch.hpp"

#define THALWEG_INSTANTIATE(...) template void launch_on_cpu(RowRange, const __VA_ARGS__&, Reduction)
