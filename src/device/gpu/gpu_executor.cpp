#include "device/gpu/gpu_executor.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace thalweg {
namespace {

/// Transfers up to this size pass through pinned memory: scalars and the last graph's vectors.
constexpr std::size_t staging_bytes = std::size_t{1} << 20;

}  // namespace

GpuExecutor::GpuExecutor(std::unique_ptr<GpuRuntime> runtime, bool use_graphs)
    : Executor(runtime->backend()),
      runtime_(std::move(runtime)),
      queue_(*runtime_, use_graphs),
      ordering_(runtime_->make_event(false)),
      staging_(reserve(Memory::pinned, staging_bytes)),
      finished_blocks_(reserve(Memory::device, sizeof(unsigned))),
      block_totals_(nullptr, {}) {
  zero(finished_blocks_.get(), sizeof(unsigned));
}

GpuRuntime& GpuExecutor::runtime() {
  queue_.flush();
  return *runtime_;
}

GpuExecutor::Block GpuExecutor::reserve(Memory kind, std::size_t bytes) {
  void* const memory = runtime_->allocate(kind, std::max<std::size_t>(bytes, 1));
  if (memory == nullptr)
    fail(ExitCode::other, "{} has no room for another {:.1f} MB; use more devices", description(),
         1e-6 * static_cast<double>(bytes));
  ++counts_.allocations;
  return {static_cast<std::byte*>(memory), {this, kind}};
}

void GpuExecutor::settle() noexcept {
  try {
    runtime().wait(Stream::compute);
    runtime_->wait(Stream::halo);
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
}

void GpuExecutor::release(Memory kind, void* memory) noexcept {
  settle();
  runtime_->release(kind, memory);
}

GridRows GpuExecutor::reduction_grid(int values, RowRange rows, Reduction reduction) {
  if (values > block_totals_size_) {
    block_totals_ = reserve(Memory::device, values * sizeof(double));
    block_totals_size_ = values;
  }
  return {rows.first,
          rows.last,
          reduction.results.data,
          reinterpret_cast<double*>(block_totals_.get()),
          reinterpret_cast<unsigned*>(finished_blocks_.get()),
          reduction.accumulate};
}

void GpuExecutor::run(const KernelCode& code, const void* kernel, RowRange rows, Reduction reduction) {
  const auto blocks = static_cast<int>(divide_up<Offset>(rows.last - rows.first, block_threads));
  if (blocks <= 0 && code.reductions == 0) return;
  KernelLaunch launch{
      &code, blocks, {rows.first, rows.last}, std::vector<std::uint64_t>(divide_up(code.bytes, sizeof(std::uint64_t)))};
  std::memcpy(launch.kernel.data(), kernel, code.bytes);
  code.clear_padding(launch.kernel.data());
  if (code.reductions > 0) {
    int& resident = resident_blocks_[&code];
    if (resident == 0) resident = std::max(1, runtime_->resident_blocks(code));
    launch.blocks = std::clamp(blocks, 1, resident);
    launch.rows = reduction_grid(code.reductions * resident, rows, reduction);
  }
  ++counts_.kernels;
  if (stream_ == Stream::compute) return queue_.push(std::move(launch));
  runtime_->launch(stream_, launch);
  ++counts_.submissions;
}

void GpuExecutor::zero(void* memory, std::size_t bytes) {
  if (bytes > 0) runtime().zero(stream_, memory, bytes);
}

void GpuExecutor::copy(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) runtime().copy(stream_, to, from, bytes);
}

std::byte* GpuExecutor::claim_staging(std::size_t bytes) {
  if (staged_bytes_ + bytes > staging_bytes) wait();
  return staging_.get() + std::exchange(staged_bytes_, staged_bytes_ + bytes);
}

void GpuExecutor::upload(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if (bytes <= staging_bytes)
    return start_upload(Stream::compute, to, std::memcpy(claim_staging(bytes), from, bytes), bytes);
  start_upload(Stream::compute, to, from, bytes);
  wait();
}

void GpuExecutor::download(void* to, const void* from, std::size_t bytes) {
  void* const landing = bytes <= staging_bytes ? claim_staging(bytes) : to;
  start_download(Stream::compute, landing, from, bytes);
  wait();
  if (landing != to && bytes > 0) std::memcpy(to, landing, bytes);
}

void GpuExecutor::start_upload(Stream stream, void* to, const void* pinned, std::size_t bytes) {
  if (bytes > 0) runtime().copy(stream, to, pinned, bytes);
  counts_.bytes_up += static_cast<Offset>(bytes);
  counts_.largest_transfer = std::max(counts_.largest_transfer, static_cast<Offset>(bytes));
}

void GpuExecutor::start_download(Stream stream, void* pinned, const void* from, std::size_t bytes) {
  if (bytes > 0) runtime().copy(stream, pinned, from, bytes);
  counts_.bytes_down += static_cast<Offset>(bytes);
  counts_.largest_transfer = std::max(counts_.largest_transfer, static_cast<Offset>(bytes));
}

void GpuExecutor::on_halo_stream(const std::function<void()>& work) {
  stream_ = Stream::halo;
  try {
    work();
  } catch (...) {
    stream_ = Stream::compute;
    throw;
  }
  stream_ = Stream::compute;
}

void GpuExecutor::order(Stream earlier, Stream later) {
  queue_.flush();
  ordering_->record(earlier);
  ordering_->hold_back(later);
}

void GpuExecutor::wait(Stream stream) {
  if (failure_) std::rethrow_exception(failure_);
  runtime().wait(stream);
  ++counts_.waits;
  if (stream == Stream::compute) staged_bytes_ = 0;
}

GpuCounts GpuExecutor::take_counts() {
  queue_.flush();
  counts_.submissions += queue_.take_submissions();
  return std::exchange(counts_, {});
}

}  // namespace thalweg
