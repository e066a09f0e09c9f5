#include "io/csv.hpp"

#include <fast_float/fast_float.h>
#include <fcntl.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "core/error.hpp"
#include "io/escape.hpp"

namespace thalweg {
namespace {

std::string csv_header(const std::vector<std::string>& columns) {
  std::string header;
  for (const std::string& name : columns) header += escape_csv(name) + ',';
  header.back() = '\n';
  return header;
}

/// Within the first `bytes`. It reads backwards, since a long run's file may not fit in memory.
std::int64_t end_of_whole_rows(const std::filesystem::path& path, std::int64_t bytes) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::int64_t end = std::min<std::int64_t>(bytes, file.tellg());
  while (end > 0 && file.seekg(end - 1).get() != '\n' && file) --end;
  if (!file && bytes > 0) refuse("{}: cannot read", path.string());
  return end;
}

/// Takes the first line off `text`.
std::vector<std::string> take_csv_header(std::string_view& text) {
  std::vector<std::string> names(1);
  bool quoted = false;
  std::size_t at = 0;
  for (; at < text.size() && (quoted || text[at] != '\n'); ++at) {
    if (text[at] == '"') {
      quoted = !quoted;
      if (quoted && at > 0 && text[at - 1] == '"') names.back() += '"';
    } else if (text[at] == ',' && !quoted) {
      names.emplace_back();
    } else if (quoted || text[at] != '\r') {
      names.back() += text[at];
    }
  }
  text.remove_prefix(std::min(at + 1, text.size()));
  return names;
}

}  // namespace

std::string csv_file_name(const std::string& name) { return escape_path_part(name) + ".csv"; }

void CsvWriter::check_columns(const std::filesystem::path& path, const std::vector<std::string>& columns) {
  const std::string header = csv_header(columns);
  std::string found = header;
  std::ifstream(path, std::ios::binary).read(found.data(), std::ssize(found));
  if (found != header) refuse("{}: the case now gives other columns; move this file away to go on", path.string());
}

CsvWriter::CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& columns,
                     std::int64_t kept_bytes)
    : file_(path, O_WRONLY | O_CREAT | O_APPEND), unflushed_(csv_header(columns)) {
  const std::int64_t whole_rows = end_of_whole_rows(path, kept_bytes);
  if (whole_rows >= std::ssize(unflushed_)) {
    flushed_bytes_ = whole_rows;
    unflushed_.clear();
  }
  file_.truncate(flushed_bytes_);
  flush();
}

CsvWriter::~CsvWriter() {
  try {
    flush();
  } catch (const Error&) {
    // The error that is ending the run is the one to report.
  }
}

void CsvWriter::add_row(std::span<const double> values) {
  for (const double value : values) fmt::format_to(std::back_inserter(unflushed_), "{},", value);
  unflushed_.back() = '\n';
}

void CsvWriter::flush() {
  try {
    file_.write(unflushed_);
  } catch (const Error&) {
    file_.truncate(flushed_bytes_);
    throw;
  }
  flushed_bytes_ += std::ssize(unflushed_);
  unflushed_.clear();
}

std::int64_t CsvWriter::sync() {
  flush();
  file_.sync();
  return flushed_bytes_;
}

std::span<const double> CsvTable::column(std::string_view name) const {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) refuse("{}:1: there is no column '{}'", source, name);
  return columns[found - names.begin()];
}

CsvTable read_csv(const std::filesystem::path& path) {
  const std::string content = read_whole_file(path);
  std::string_view text = content;
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  CsvTable table{path.string(), take_csv_header(text)};
  table.columns.resize(table.names.size());
  for (std::size_t end = 0, line = 2; (end = text.find('\n')) != std::string_view::npos; ++line) {
    std::string_view row = text.substr(0, end);
    row = row.substr(0, row.find_last_not_of(" \r") + 1);
    text.remove_prefix(end + 1);
    if (row.empty()) continue;
    const char* at = row.data();
    const char* const row_end = at + row.size();
    for (auto& column : table.columns) {
      const auto [next, error] = fast_float::from_chars(at, row_end, column.emplace_back());
      const bool ends_well = &column == &table.columns.back() ? next == row_end : next != row_end && *next == ',';
      if (error != std::errc() || !ends_well) {
        refuse("{}:{}: expected {} numbers between commas", path.string(), line, table.columns.size());
      }
      at = next + 1;
    }
  }
  return table;
}

}  // namespace thalweg
