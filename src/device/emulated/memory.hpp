// The emulated device's memory. Its addresses carry a tag in their top bits, so the host faults on any use of them.
#pragma once

#include <map>

#include "core/buffer.hpp"
#include "device/gpu/runtime.hpp"

namespace thalweg {

class EmulatedMemory {
 public:
  explicit EmulatedMemory(std::size_t capacity) : available_(capacity) {}

  [[nodiscard]] std::size_t available_bytes() const { return available_; }
  /// Filled with NaNs. Null when there is no room.
  [[nodiscard]] void* allocate(std::size_t bytes);
  void release(void* memory);

  /// Where the host keeps these bytes, which must lie in one allocation. A host address stays as it is.
  [[nodiscard]] void* on_host(const void* memory, std::size_t bytes = 0) const;

  /// Turns the field's ghosts to NaNs now, and again when a launch over the owned rows next changes those.
  void poison_ghosts(const GhostedField& field);
  /// Hands `run` the launch with its addresses as on_host() gives them, then poisons the ghosts it made stale.
  void with_access(const KernelLaunch& launch, const std::function<void(const KernelLaunch&)>& run);

 private:
  [[nodiscard]] std::span<std::byte> owned_part(const GhostedField& field) const;
  void spoil_ghosts(const GhostedField& field) const;

  std::size_t available_;
  /// As on a GPU, what one executor allocates is there for the process's others.
  static inline std::map<std::uintptr_t, Buffer<std::byte>> allocations;
  std::map<std::uintptr_t, GhostedField> watches_;
};

}  // namespace thalweg
