#include "device/profiler_ranges.hpp"

#ifdef THALWEG_NVTX
#include <nvtx3/nvToolsExt.h>
#endif

#include "device/shared_library.hpp"

namespace thalweg {

ProfilerRanges::ProfilerRanges(const TimerTree& tree, Backend backend) : tree_(tree) {
  if (backend != Backend::hip) return;
  const SharedLibrary roctx({"librocprofiler-sdk-roctx.so", "libroctx64.so", "libroctx64.so.4"});
  if (!roctx.is_open()) return;
  push_roctx_ = roctx.function<int(const char*)>("roctxRangePushA");
  pop_roctx_ = roctx.function<int()>("roctxRangePop");
}

void ProfilerRanges::opened(int phase) {
  const char* const literal = tree_.phases()[phase].name.data();
#ifdef THALWEG_NVTX
  nvtxRangePushA(literal);
#endif
  if (push_roctx_ != nullptr) push_roctx_(literal);
}

void ProfilerRanges::closed(int /*phase*/) {
#ifdef THALWEG_NVTX
  nvtxRangePop();
#endif
  if (pop_roctx_ != nullptr) pop_roctx_();
}

}  // namespace thalweg
