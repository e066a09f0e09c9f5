#include "bench/write_bench.hpp"

#include <cmath>
#include <optional>

#include "core/log.hpp"
#include "core/random.hpp"
#include "core/temporary_folder.hpp"
#include "core/timer.hpp"
#include "host/setup/load_mesh.hpp"
#include "io/field_writer.hpp"
#include "io/files.hpp"

namespace thalweg {
namespace {

/// A new folder that all ranks share, deleted with all it holds at the end.
class SharedScratch {
 public:
  SharedScratch(const Communicator& ranks, const std::string& parent) {
    ranks.on_root([&] {
      std::filesystem::create_directories(parent);
      path_ = on_root_.emplace(parent).path;
      std::filesystem::create_directory(path() / "fields");
    });
    ranks.broadcast(path_);
  }

  [[nodiscard]] std::filesystem::path path() const { return path_; }
  [[nodiscard]] std::int64_t bytes() const {
    std::uintmax_t total = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path_)) {
      total += entry.is_regular_file() ? entry.file_size() : 0;
    }
    return static_cast<std::int64_t>(total);
  }

 private:
  std::optional<TemporaryFolder> on_root_;
  std::string path_;
};

NodeField noise_field(const LocalMesh& mesh, const std::string& name, int components) {
  NodeField field{name, components};
  for (Index node = 0; node < mesh.nodes(); ++node) {
    for (int c = 0; c < components; ++c) field.values.push_back(signed_noise(mesh.global_ids[node] * components + c));
  }
  return field;
}

Json measure_format(const WriteBenchOptions& options, const LocalMesh& mesh, FieldFileFormat format) {
  const Communicator& ranks = mesh.ranks();
  const SharedScratch scratch(ranks, options.folder);
  FieldWriter writer(ranks, scratch.path(), {OutputPiece::of_volume(mesh)}, {.format = format}, -1, 0);
  double held_up = HUGE_VAL;
  double whole = HUGE_VAL;
  double plain = HUGE_VAL;
  std::int64_t bytes = 0;
  for (int round = 0; round < options.repeat; ++round) {
    std::vector fields = {noise_field(mesh, "velocity", 3), noise_field(mesh, "pressure", 1)};
    const std::int64_t bytes_before = ranks.max(ranks.is_root() ? scratch.bytes() : 0);
    const Stopwatch snapshot;
    writer.write(round, round, std::move(fields));
    const double returned = snapshot.seconds();
    writer.finish();
    whole = std::min(whole, ranks.max(snapshot.seconds()));
    held_up = std::min(held_up, ranks.max(returned));
    bytes = ranks.max(ranks.is_root() ? scratch.bytes() : 0) - bytes_before;

    const std::string share(bytes / ranks.size(), 'x');
    ranks.barrier();
    const Stopwatch plain_write;
    ranks.together([&] { replace_file(scratch.path() / fmt::format("plain_{}_{}", round, ranks.rank()), share); });
    plain = std::min(plain, ranks.max(plain_write.seconds()));
  }
  const double megabytes = static_cast<double>(bytes) / 1e6;
  log_line("{:<6} {:>9.1f} {:>9.0f} {:>12.0f} {:>16.1f}", format == FieldFileFormat::vtk ? "vtk" : "hdf5", megabytes,
           megabytes / whole, megabytes / plain, 1e3 * held_up);
  return Json().set("bytes", bytes).set("write_s", whole).set("plain_write_s", plain).set("held_up_s", held_up);
}

}  // namespace

Json bench_write(const WriteBenchOptions& options, const Communicator& ranks) {
  const BoxOptions box{.cells = {options.cells, options.cells, options.cells}, .element = BoxElement::tet};
  const LocalMesh mesh = load_mesh(ranks, {.box = box});
  log_line("Velocity and pressure at {} nodes, synced to disk; the best of {}", mesh.global_nodes(), options.repeat);
  log_line("format        MB      MB/s   plain MB/s   loop held (ms)");
  Json report = Json().set("nodes", mesh.global_nodes());
  report.set("hdf5", measure_format(options, mesh, FieldFileFormat::hdf5));
  report.set("vtk", measure_format(options, mesh, FieldFileFormat::vtk));
  return report;
}

}  // namespace thalweg
