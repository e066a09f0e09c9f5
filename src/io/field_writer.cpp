#include "io/field_writer.hpp"

#include <omp.h>

#include "core/timer.hpp"
#include "io/results_folder.hpp"

namespace thalweg {
namespace {

void delete_snapshots_after(const std::filesystem::path& folder, std::int64_t last_kept) {
  std::vector<std::filesystem::path> unwanted;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (step_of_file(entry) > last_kept) unwanted.push_back(entry.path());
  }
  for (const auto& path : unwanted) std::filesystem::remove_all(path);
}

}  // namespace

void FieldWriter::check_index(const std::filesystem::path& folder, const IndexLayout& layout) {
  if (!std::filesystem::exists(folder / layout.file)) return;
  const std::string index = read_whole_file(folder / layout.file);
  if (!index.starts_with(layout.opening) || !index.ends_with('\n' + layout.closing)) {
    refuse("{}: this is not as a run left it; move it away to go on", (folder / layout.file).string());
  }
}

FieldWriter::FieldWriter(Communicator ranks, std::filesystem::path folder, const std::vector<OutputPiece>& pieces,
                         const FieldFileOptions& options, std::int64_t step, std::int64_t kept_entries)
    : ranks_(std::move(ranks)), folder_(std::move(folder)), layout_(index_layout(options.format)) {
  ranks_.on_root([&] {
    if (std::filesystem::exists(folder_ / layout_.file)) {
      const std::string index = read_whole_file(folder_ / layout_.file);
      std::size_t end = layout_.opening.size();
      for (; entry_count_ < kept_entries && end < index.size() - layout_.closing.size(); ++entry_count_) {
        end = index.find('\n', end) + 1;
      }
      entries_ = index.substr(layout_.opening.size(), end - layout_.opening.size());
      write_index();
    }
    delete_snapshots_after(folder_ / result_files::fields, step);
  });
  entry_count_ = ranks_.max(entry_count_);
  const auto make_format = options.format == FieldFileFormat::vtk ? make_vtk_format : make_xdmf_format;
  format_ = make_format(ranks_, pieces, folder_ / result_files::fields, options);
}

void FieldWriter::write(std::int64_t step, double time, std::vector<NodeField> fields) {
  complete_snapshot();
  work_ = format_->begin({step_file_stem(step), time, std::move(fields)});
  writing_ = std::async(std::launch::async, [write = work_.write] {
    omp_set_num_threads(1);  // The other cores belong to the time loop.
    write();
  });
}

void FieldWriter::poll() {
  if (!writing_.valid()) return;
  if (!ranks_.any(writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) complete_snapshot();
}

std::int64_t FieldWriter::finish() {
  complete_snapshot();
  ranks_.together([&] {
    if (written_index_bytes_ != entries_.size()) write_index();
  });
  return entry_count_;
}

void FieldWriter::complete_snapshot() {
  if (!writing_.valid()) return;
  const ScopedTimer timer("wait for fields");
  ranks_.together([&] { writing_.get(); });
  ranks_.on_root([&] {
    work_.publish();
    entries_ += work_.index_entry;
    // A long index is rewritten only as it grows by a part of itself, which keeps the cost linear.
    constexpr std::size_t short_index = 1 << 20;
    if (entries_.size() < short_index || entries_.size() > written_index_bytes_ * 101 / 100) write_index();
  });
  ++entry_count_;
  work_ = {};
}

void FieldWriter::write_index() {
  replace_file(folder_ / layout_.file, std::array<std::string_view, 3>{layout_.opening, entries_, layout_.closing});
  written_index_bytes_ = entries_.size();
}

}  // namespace thalweg
