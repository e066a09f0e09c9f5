// Shows timers as NVTX and ROCTX ranges, for Nsight Systems and rocprof.
#pragma once

#include "core/timer.hpp"
#include "device/executor.hpp"

namespace thalweg {

/// NVTX is there in a CUDA build, and does nothing until a profiler attaches. ROCTX is loaded for a HIP device.
class ProfilerRanges final : public TimerObserver {
 public:
  ProfilerRanges(const TimerTree& tree, Backend backend);

  void opened(int phase) override;
  void closed(int phase) override;

 private:
  const TimerTree& tree_;
  int (*push_roctx_)(const char*) = nullptr;
  int (*pop_roctx_)() = nullptr;
};

}  // namespace thalweg
