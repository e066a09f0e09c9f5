// The folder of a run: who may write to it, and where things are in it.
#pragma once

#include <optional>

#include "comm/communicator.hpp"
#include "host/mesh_options.hpp"
#include "io/files.hpp"

namespace thalweg {

namespace result_files {
inline constexpr std::string_view summary = "summary.json";
inline constexpr std::string_view timers = "timers.json";
inline constexpr std::string_view timeline = "timeline.json";
inline constexpr std::string_view case_as_run = "case_as_run.toml";
inline constexpr std::string_view mesh_as_run = "mesh_as_run.msh";
inline constexpr std::string_view checkpoints = "checkpoints";
inline constexpr std::string_view fields = "fields";
inline constexpr std::string_view pictures = "pictures";
}  // namespace result_files

/// "step_00000120", with which the names of snapshots and checkpoints start.
std::string step_file_stem(std::int64_t step);
/// The step that such a name starts with, or -1.
std::int64_t step_of_file(const std::filesystem::path& path);

/// Every operation is collective.
class ResultsFolder {
 public:
  /// Locks the folder for as long as this lives. Without `restart`, refuses one that holds results.
  ResultsFolder(Communicator ranks, std::filesystem::path path, bool restart);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Keeps the mesh of a script while the folder has no results, and offers it from then on.
  [[nodiscard]] MeshKeeper mesh_keeper() const;

  /// For a run from step 0. Refuses to replace any results but those of a run on this mesh that never got as far as a
  /// checkpoint, and marks the folder as holding such a run.
  void claim_for_first_step(std::uint64_t mesh_fingerprint) const;
  /// From now on the results are not to be replaced by a run from step 0.
  void protect() const;
  /// Removes what describes the end of an earlier run, and files that were never finished.
  void prepare() const;

  /// The root's content is written.
  void write(std::string_view name, std::string_view content) const;

 private:
  [[nodiscard]] std::optional<std::string> any_result() const;
  [[nodiscard]] std::filesystem::path marker() const { return path_ / result_files::checkpoints / "none_yet"; }

  Communicator ranks_;
  std::filesystem::path path_;
  std::optional<OpenFile> lock_;
};

}  // namespace thalweg
