// Plays a profiler for both NVTX and ROCTX, and keeps the ranges that it is shown.
#include <string>

#ifdef THALWEG_NVTX
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#endif

namespace {

std::string seen;

template <char Mark>
int push(const char* name) {
  seen += std::string(1, Mark) + "(" + name + " ";
  return 0;
}

int pop() {
  seen += ")";
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the vendors' names
extern "C" {

const char* ranges_seen() { return seen.c_str(); }
int roctxRangePushA(const char* name) { return push<'r'>(name); }
int roctxRangePop() { return pop(); }

#ifdef THALWEG_NVTX
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t export_table) {
  NvtxFunctionTable functions = nullptr;
  unsigned count = 0;
  static_cast<const NvtxExportTableCallbacks*>(export_table(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &functions, &count);
  *functions[NVTX_CBID_CORE_RangePushA] = reinterpret_cast<NvtxFunctionPointer>(push<'n'>);
  *functions[NVTX_CBID_CORE_RangePop] = reinterpret_cast<NvtxFunctionPointer>(pop);
  return 1;
}
#endif
}
// NOLINTEND(readability-identifier-naming)
