#include "device/kernel_log.hpp"

#include <cstdlib>
#include <fstream>
#include <set>

#include "core/error.hpp"
#include "device/devices.hpp"
#include "device/forwarding_executor.hpp"

namespace thalweg {
namespace {

class KernelLog final : public ForwardingExecutor {
 public:
  KernelLog(std::unique_ptr<Executor> inner, const char* path)
      : ForwardingExecutor(*inner), owned_(std::move(inner)), file_(path, std::ios::app) {
    if (!file_) refuse("THALWEG_KERNEL_LOG is '{}', which cannot be written", path);
  }

  void run(const KernelCode& code, const void* kernel, RowRange rows, Reduction reduction) override {
    if (rows.last > rows.first && listed_.insert(&code).second)
      file_ << fmt::format("{} {}\n", name_of(backend()), code.name()) << std::flush;
    ForwardingExecutor::run(code, kernel, rows, reduction);
  }

 private:
  std::unique_ptr<Executor> owned_;
  std::ofstream file_;
  std::set<const KernelCode*> listed_;
};

}  // namespace

std::unique_ptr<Executor> with_kernel_log(std::unique_ptr<Executor> executor) {
  const char* const path = std::getenv("THALWEG_KERNEL_LOG");
  if (path == nullptr || *path == '\0') return executor;
  return std::make_unique<KernelLog>(std::move(executor), path);
}

}  // namespace thalweg
