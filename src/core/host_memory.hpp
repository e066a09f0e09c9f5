// How much memory the processes on this machine have between them.
#pragma once

#include <cstddef>

namespace thalweg {

/// The machine's, or its container's if that is less.
std::size_t host_memory_bytes();

}  // namespace thalweg
