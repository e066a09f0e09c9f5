// Where arrays live and kernels run.
#pragma once

#include <memory>
#include <string>

#include "core/types.hpp"

namespace thalweg {

enum class Backend { cpu, cuda, hip, emulated };

/// Work is queued in order and may finish later; download() and wait() return once all of it has.
class Executor {
 public:
  explicit Executor(Backend backend) : backend_(backend) {}
  virtual ~Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  [[nodiscard]] Backend backend() const { return backend_; }
  [[nodiscard]] virtual std::string description() const = 0;
  /// Rows in a slice of sliced-ELL storage for kernels that compute in numbers of this size.
  [[nodiscard]] virtual Index slice_height(std::size_t scalar_bytes) const = 0;

  [[nodiscard]] virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  virtual void zero(void* memory, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// The host may reuse `from` at once.
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  virtual void wait() = 0;

 private:
  Backend backend_;
};

/// Every slice height divides this, and every launch starts at a multiple of it.
inline constexpr Index row_alignment = 32;

std::unique_ptr<Executor> make_cpu_executor();

}  // namespace thalweg
