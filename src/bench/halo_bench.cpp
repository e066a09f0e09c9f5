#include "bench/halo_bench.hpp"

#include <bit>
#include <cmath>

#include "bench/gradient_kernels.hpp"
#include "bench/timing.hpp"
#include "comm/devices/halo.hpp"
#include "comm/options.hpp"
#include "core/log.hpp"
#include "core/random.hpp"
#include "device/sliced_ell.hpp"
#include "host/dual_mesh.hpp"
#include "host/setup/load_mesh.hpp"

namespace thalweg {
namespace {

class GradientLevel {
 public:
  GradientLevel(Executor& executor, const LocalMesh& mesh)
      : executor_(executor), plan_(mesh.halo), host_values_(mesh.nodes(), Vector{}) {
    const DualMesh dual = build_dual(mesh);
    pattern_ = SlicedEll<double>(executor, dual.pairs);
    rows_ = SplitRows(dual.pairs, mesh.owned());
    for (int axis = 0; axis < 3; ++axis) {
      area_[axis] = pattern_.arrange<double>(dual.pairs, [&](Index, Offset entry) { return dual.areas[entry][axis]; });
      gradient_[axis] = Array<Vector>(executor, mesh.owned());
    }
    std::copy_n(mesh.points.begin(), mesh.owned(), host_values_.begin());
    values_ = Array<Vector>(executor, host_values_);
  }

  /// Collective.
  [[nodiscard]] Halo halo_over(const Communicator& ranks) const {
    return {executor_, HaloPlan(ranks, plan_.ownership(), plan_.ghosts())};
  }
  void clear_ghosts() { values_.upload(host_values_); }

  void compute(Halo* halo) {
    const GreenGaussGradient kernel{pattern_,   {area_.x, area_.y, area_.z}, values_, gradient_.x, gradient_.y,
                                    gradient_.z};
    halo == nullptr ? launch(executor_, rows_.all, kernel) : halo->overlap({values_}, rows_, kernel);
  }

  [[nodiscard]] std::uint64_t checksum() const {
    std::uint64_t sum = 0;
    for (int axis = 0; axis < 3; ++axis)
      for (const Vector& row : gradient_[axis].to_host())
        sum = scramble(sum ^ std::bit_cast<std::uint64_t>(row.x + row.y + row.z));
    return sum;
  }

 private:
  Executor& executor_;
  HaloPlan plan_;
  Buffer<Vector> host_values_;
  SlicedEll<double> pattern_;
  SplitRows rows_;
  Array<Vector> values_;
  Vec3<Array<double>> area_;
  Vec3<Array<Vector>> gradient_;
};

struct Variant {
  std::string name;
  std::vector<Halo> halos;  ///< One for each level, or none.
  double seconds = HUGE_VAL;
  std::uint64_t checksum = 0;
};

std::vector<Variant> all_variants(const Communicator& ranks, const std::vector<GradientLevel>& levels) {
  std::vector<Variant> variants(1);
  variants[0].name = "no communication";
  CommOptions options = ranks.options();
  for (std::size_t transport = 0; transport < transport_names.size(); ++transport) {
    for (const bool overlap : {true, false}) {
      options.transport = static_cast<HaloTransport>(transport);
      options.overlap = overlap;
      const Communicator with_options = ranks.with(options);
      Variant& variant = variants.emplace_back();
      variant.name = fmt::format("{}{}", transport_names[transport], overlap ? ", overlapped" : "");
      for (const GradientLevel& level : levels) variant.halos.push_back(level.halo_over(with_options));
    }
  }
  return variants;
}

void run_v_cycle(std::vector<GradientLevel>& levels, Variant& variant) {
  const auto coarsest = std::ssize(levels) - 1;
  for (auto visit = -coarsest; visit <= coarsest; ++visit) {
    const auto depth = coarsest - std::abs(visit);
    levels[depth].compute(variant.halos.empty() ? nullptr : &variant.halos[depth]);
  }
}

}  // namespace

Json bench_halo(const HaloBenchOptions& options, const Communicator& ranks, Executor& executor) {
  if (ranks.size() == 1) refuse("bench halo needs two ranks or more; start it under mpirun");
  std::vector<GradientLevel> levels;
  for (int depth = 0; depth < options.levels; ++depth)
    levels.emplace_back(
        executor,
        load_mesh(ranks, cube_of_tetrahedra(std::max(options.nodes / std::pow(8, depth), 27.0 * ranks.size()))));
  auto variants = all_variants(ranks, levels);
  for (Variant& variant : variants) {
    for (GradientLevel& level : levels) level.clear_ghosts();
    run_v_cycle(levels, variant);
    for (const GradientLevel& level : levels) variant.checksum += level.checksum();
  }
  // Turn about, so that a busy moment on the machine does not count against one transport.
  constexpr int rounds = 7;
  for (int round = 0; round < rounds; ++round) {
    for (Variant& variant : variants) {
      const double seconds = best_seconds(ranks, executor, 1, [&] {
        for (int cycle = 0; cycle < options.cycles; ++cycle) run_v_cycle(levels, variant);
      });
      variant.seconds = std::min(variant.seconds, seconds / options.cycles);
    }
  }

  log_line("\n{:<28}{:>14}{:>14}{:>12}", "Transport", "us a cycle", "us of halos", "efficiency");
  Json times;
  for (const Variant& variant : variants) {
    if (ranks.any(!variant.halos.empty() && variant.checksum != variants[1].checksum))
      fail(ExitCode::mismatch, "the transports '{}' and '{}' gave different gradients", variants[1].name, variant.name);
    log_line("{:<28}{:>14.1f}{:>14.1f}{:>11.1f}%", variant.name, 1e6 * variant.seconds,
             1e6 * (variant.seconds - variants[0].seconds), 100 * variants[0].seconds / variant.seconds);
    times.set(variant.name, variant.seconds);
  }
  return Json().set("ranks", ranks.size()).set("cycle_s", times);
}

}  // namespace thalweg
