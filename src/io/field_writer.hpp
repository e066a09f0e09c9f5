// Writes snapshots of the fields while the time loop goes on, and keeps their index.
#pragma once

#include <future>

#include "io/field_format.hpp"

namespace thalweg {

/// A snapshot enters the index only when all ranks have it on the disk. Every operation is collective.
class FieldWriter {
 public:
  /// Refuses an index in `folder` that a run could not go on with. Does not communicate.
  static void check_index(const std::filesystem::path& folder, const IndexLayout& layout);

  /// Goes on after `step` with the first `kept_entries` of the index in `folder`, and deletes later snapshots.
  FieldWriter(Communicator ranks, std::filesystem::path folder, const std::vector<OutputPiece>& pieces,
              const FieldFileOptions& options, std::int64_t step, std::int64_t kept_entries);

  /// Waits for the snapshot before, then starts on this one.
  void write(std::int64_t step, double time, std::vector<NodeField> fields);
  /// Enters the snapshot in the index if it is ready.
  void poll();
  /// Waits for the snapshot. Returns the number of entries in the index.
  std::int64_t finish();

 private:
  void complete_snapshot();
  void write_index();

  Communicator ranks_;
  std::filesystem::path folder_;
  std::unique_ptr<FieldFormat> format_;
  IndexLayout layout_;
  std::string entries_;  ///< On the root; one a line.
  std::int64_t entry_count_ = 0;
  std::size_t written_index_bytes_ = 0;
  SnapshotWrite work_;
  std::future<void> writing_;  ///< Last, so that its thread ends before what it uses does.
};

}  // namespace thalweg
