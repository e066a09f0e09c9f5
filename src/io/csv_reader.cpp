#include <fast_float/fast_float.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text_file.hpp"
#include "io/csv_reader.hpp"

namespace thalweg {
namespace {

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

std::span<const double> CsvTable::column(std::string_view name) const {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) refuse("{}:1: there is no column '{}'", source, name);
  return columns[found - names.begin()];
}

CsvTable read_csv(const std::filesystem::path& path) {
  const TextFile file(path);
  std::string_view text = file.text();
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
