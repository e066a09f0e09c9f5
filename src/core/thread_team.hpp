// Keeps host threads at hand over a stretch of many short loops.
#pragma once

namespace thalweg {

void keep_threads_during(void (*work)(const void*), const void* context);

/// Runs `work` on this thread inside one parallel region, whose other threads take their share of each loop that it
/// starts. That halves the cost of starting a loop. It does nothing within another such call, or if OMP_WAIT_POLICY
/// is passive.
template <class Work>
void with_thread_team(const Work& work) {
  keep_threads_during([](const void* context) { (*static_cast<const Work*>(context))(); }, &work);
}

}  // namespace thalweg
