#include "bench/kernel_bench.hpp"

#include "bench/timing.hpp"
#include "core/log.hpp"
#include "device/array.hpp"
#include "device/backends/bandwidth_kernels.hpp"
#include "device/backends/kernel_profile.hpp"
#include "host/setup/load_mesh.hpp"

namespace thalweg {
namespace {

/// Bytes a second of one rank. Reading alone is faster on some machines and the triad on others; the better counts.
double measure_bandwidth(const Communicator& ranks, Executor& executor, int megabytes) {
  constexpr int row_bytes = 3 * sizeof(double);
  constexpr int repeats = 5;
  const auto rows = narrow<Index>(Offset{1'000'000} * megabytes / row_bytes);
  Array<double> a(executor, rows), b(executor, rows), c(executor, rows), total(executor, 1);
  const double triad = best_seconds(ranks, executor, repeats, [&] { launch(executor, rows, StreamTriad{a, b, c}); });
  const double sum =
      best_seconds(ranks, executor, repeats, [&] { launch(executor, rows, StreamSum{a, b, c}, {total}); });
  return static_cast<double>(rows) * row_bytes / std::min(triad, sum);
}

Json list_kernels(const std::vector<KernelFigures>& kernels, int steps, double bandwidth) {
  constexpr double least_logged = 0.002;
  double total = 0;
  for (const KernelFigures& kernel : kernels) total += kernel.seconds;
  log_line("\n{:<44}{:>10}{:>9}{:>10}{:>10}{:>8}{:>9}{:>8}", "Kernel", "rows", "a step", "MB", "us", "GB/s", "of limit",
           "of time");
  Json list = Json::array();
  for (const auto& [name, rows, calls, bytes, seconds] : kernels) {
    const double each = 1.0 / static_cast<double>(std::max<Offset>(calls, 1));
    const double calls_a_step = static_cast<double>(calls) / steps, share = bytes / seconds / bandwidth;
    list.push(Json()
                  .set("name", name)
                  .set("rows", rows)
                  .set("calls_per_step", calls_a_step)
                  .set("bytes", bytes * each)
                  .set("seconds", seconds * each)
                  .set("share_of_bandwidth", share)
                  .set("share_of_time", seconds / total));
    if (seconds >= least_logged * total)
      log_line("{:<44.43}{:>10}{:>9.1f}{:>10.2f}{:>10.1f}{:>8.1f}{:>8.0f}%{:>7.1f}%", name, rows, calls_a_step,
               1e-6 * bytes * each, 1e6 * seconds * each, 1e-9 * bytes / seconds, 100 * share, 100 * seconds / total);
  }
  log_line("Above 100%, a kernel runs from cache or visits only part of its arrays.");
  return list;
}

}  // namespace

Json bench_kernels(const KernelBenchOptions& options, const Communicator& ranks, Executor& executor) {
  const double bandwidth = measure_bandwidth(ranks, executor, options.stream_megabytes);
  log_line("Bandwidth: {:.1f} GB/s for each rank", 1e-9 * bandwidth);
  const Case workload = make_workload(ranks, options.workload);
  const LocalMesh mesh = load_mesh(ranks, workload.mesh);
  const auto nodes = static_cast<double>(mesh.global_nodes());
  const int steps = options.workload.steps;
  KernelProfile profile(executor);
  Flow flow(profile, mesh, workload.flow);
  warm_up(flow);

  // Timing each launch slows the step and keeps a GPU from replaying graphs, so whole steps are timed first.
  const TimedSteps whole = time_steps(ranks, executor, flow, steps);
  const double device_bytes = ranks.sum(static_cast<double>(profile.peak_bytes()));
  log_line("Step: {:.3f} ms, {:.2f} ns a node, {:.1f} pressure iterations; {} nodes in {:.0f} bytes each",
           1e3 * whole.seconds, 1e9 * whole.seconds / nodes, whole.iterations, mesh.global_nodes(),
           device_bytes / nodes);
  profile.start();
  time_steps(ranks, executor, flow, steps);
  return Json()
      .set("bandwidth_bytes_per_s", bandwidth)
      .set("nodes", mesh.global_nodes())
      .set("step_s", whole.seconds)
      .set("step_ns_per_node", 1e9 * whole.seconds / nodes)
      .set("pressure_iterations_mean", whole.iterations)
      .set("array_bytes", device_bytes)
      .set("kernels", list_kernels(profile.figures(), steps, bandwidth));
}

}  // namespace thalweg
