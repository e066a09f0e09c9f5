#include "app/command.hpp"

#include "core/log.hpp"

namespace thalweg {

std::unique_ptr<Executor> Context::open_executor() const {
  if (device != "auto" && device != "cpu") refuse("this build has no {} back end", device);
  auto executor = make_cpu_executor();
  log_line("Device: {}", executor->description());
  return executor;
}

}  // namespace thalweg
