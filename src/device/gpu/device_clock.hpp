// Measures stretches of a device's compute stream by events, without making the host wait.
#pragma once

#include <deque>

#include "device/gpu/gpu_executor.hpp"

namespace thalweg {

/// Stretches may nest. Each is added to the account that stop() names.
class DeviceClock {
 public:
  explicit DeviceClock(GpuExecutor& device) : device_(device) {}

  void start() { open_.push_back(mark()); }
  void stop(int account);
  void abandon() { open_.pop_back(); }
  /// Waits for the device.
  [[nodiscard]] double seconds(int account);

 private:
  using Event = std::unique_ptr<GpuEvent>;
  struct Stretch {
    Event start, end;
    int account;
  };

  Event mark();
  void read_until(std::size_t left);

  GpuExecutor& device_;
  std::vector<Event> open_, spare_;
  std::deque<Stretch> unread_;
  std::vector<double> accounts_;
};

}  // namespace thalweg
