// The base of executors that watch another one.
#pragma once

#include "device/executor.hpp"

namespace thalweg {

class ForwardingExecutor : public Executor {
 public:
  explicit ForwardingExecutor(Executor& inner) : Executor(inner.backend()), inner_(inner) {}

  [[nodiscard]] std::string description() const override { return inner_.description(); }
  [[nodiscard]] Index slice_height(std::size_t scalar_bytes) const override {
    return inner_.slice_height(scalar_bytes);
  }
  [[nodiscard]] std::size_t available_bytes() const override { return inner_.available_bytes(); }
  [[nodiscard]] GpuExecutor* gpu() override { return inner_.gpu(); }
  void run(const KernelCode& code, const void* kernel, RowRange rows, Reduction reduction) override {
    inner_.run(code, kernel, rows, reduction);
  }
  [[nodiscard]] void* allocate(std::size_t bytes) override { return inner_.allocate(bytes); }
  void release(void* memory) noexcept override { inner_.release(memory); }
  void zero(void* memory, std::size_t bytes) override { inner_.zero(memory, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { inner_.copy(to, from, bytes); }
  void upload(void* to, const void* from, std::size_t bytes) override { inner_.upload(to, from, bytes); }
  void download(void* to, const void* from, std::size_t bytes) override { inner_.download(to, from, bytes); }
  void wait() override { inner_.wait(); }

 private:
  Executor& inner_;
};

}  // namespace thalweg
