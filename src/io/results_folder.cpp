#include "io/results_folder.hpp"

#include <fcntl.h>

#include <charconv>
#include <thread>

#include "core/timer.hpp"
#include "flow/results.hpp"
#include "io/checksum.hpp"
#include "io/field_format.hpp"

namespace thalweg {

std::string step_file_stem(std::int64_t step) { return fmt::format("step_{:08}", step); }

std::int64_t step_of_file(const std::filesystem::path& path) {
  const std::string name = path.filename();
  std::int64_t step = -1;
  std::from_chars(name.data() + name.find('_') + 1, name.data() + name.size(), step);
  return name.starts_with(step_file_stem(step)) ? step : -1;
}

ResultsFolder::ResultsFolder(Communicator ranks, std::filesystem::path path, bool restart)
    : ranks_(std::move(ranks)), path_(std::move(path)) {
  ranks_.on_root([&] {
    std::error_code error;
    std::filesystem::create_directories(path_, error);
    if (error) refuse("{}: cannot make the folder: {}", path_.string(), error.message());
    if (const auto result = restart ? std::nullopt : any_result()) {
      refuse("{}: holds results already ({}); go on with --restart, or choose another --out", path_.string(), *result);
    }
    lock_.emplace(path_, O_RDONLY);
    // The ranks of a job that was killed can outlive it by a moment.
    constexpr double seconds_to_wait = 3;
    for (const Stopwatch watch; !lock_->try_lock(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
      if (!restart || watch.seconds() > seconds_to_wait) refuse("{}: another run is writing here", path_.string());
    }
  });
}

std::optional<std::string> ResultsFolder::any_result() const {
  using namespace result_files;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    const std::string name = entry.path().filename();
    const bool is_folder = name == checkpoints || name == fields || name == pictures;
    const bool is_table = name.ends_with(".csv") && table_names::is_one(entry.path().stem().string());
    const bool is_index = name == xdmf_index_layout().file || name == vtk_index_layout().file;
    if (is_table || is_index || name == summary || name == timers || name == case_as_run) return name;
    if (!is_folder) continue;
    for (const auto& inner : std::filesystem::directory_iterator(entry)) {
      if (inner.path() != marker() && inner.path() != partial_path(marker())) return name;
    }
  }
  return std::nullopt;
}

MeshKeeper ResultsFolder::mesh_keeper() const {
  const auto file = path_ / result_files::mesh_as_run;
  MeshKeeper keeper;
  ranks_.on_root([&] {
    if (any_result()) {
      keeper.kept = file;
    } else {
      keeper.keep = [file](std::string_view content) { replace_file(file, content); };
    }
  });
  return keeper;
}

void ResultsFolder::claim_for_first_step(std::uint64_t mesh_fingerprint) const {
  ranks_.on_root([&] {
    const std::string claim = "mesh " + hexadecimal(mesh_fingerprint) + "\n";
    if (any_result()) {
      if (!std::filesystem::exists(marker())) {
        refuse("{}: holds results but no checkpoint to go on from; choose another --out", path_.string());
      }
      if (read_whole_file(marker()) != claim) refuse("{}: holds results on another mesh", path_.string());
    }
    std::filesystem::create_directories(marker().parent_path());
    replace_file(marker(), claim);
  });
}

void ResultsFolder::protect() const {
  ranks_.on_root([&] { std::filesystem::remove(marker()); });
}

void ResultsFolder::prepare() const {
  ranks_.on_root([&] {
    for (const auto name : {result_files::summary, result_files::timers, result_files::timeline})
      std::filesystem::remove(path_ / name);
    for (const auto name : {result_files::checkpoints, result_files::fields}) {
      std::filesystem::create_directories(path_ / name);
      for (const auto& entry : std::filesystem::directory_iterator(path_ / name)) {
        if (entry.path() == partial_path(entry.path().parent_path() / entry.path().stem()))
          std::filesystem::remove(entry);
      }
    }
  });
}

void ResultsFolder::write(std::string_view name, std::string_view content) const {
  ranks_.on_root([&] { replace_file(path_ / name, content); });
}

}  // namespace thalweg
