#include "core/threads.hpp"

#include <omp.h>

#include <exception>

namespace thalweg {

int thread_count() { return omp_get_max_threads(); }

void share_among_threads(Offset count, void (*task)(const void*, Offset, Offset), const void* context) {
  if (thread_count() == 1) return task(context, 0, count);
  std::exception_ptr failure;
  int failed_thread = thread_count();
#pragma omp parallel
  {
    const int thread = omp_get_thread_num();
    const int threads = omp_get_num_threads();
    try {
      task(context, count * thread / threads, count * (thread + 1) / threads);
    } catch (...) {
      // The lowest thread wins, so that the message does not depend on timing.
#pragma omp critical(thalweg_thread_failure)
      if (thread < failed_thread) {
        failed_thread = thread;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace thalweg
