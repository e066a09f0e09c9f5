// The program's setting for the C library's heap. The pressure library leaves its caller's alone.
#pragma once

#include <malloc.h>

namespace thalweg {

/// Set-up frees and takes many arrays of a few megabytes. Reusing them spares page faults worth a fifth of its time.
inline void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  mallopt(M_ARENA_MAX, 1);  // What one thread frees, another can then reuse.
#endif
}

}  // namespace thalweg
