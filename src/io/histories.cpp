#include "io/histories.hpp"

namespace thalweg {
namespace {

bool has_step_column(const SeriesRow& row) { return row.name == table_names::history; }

std::vector<std::string> column_names(const SeriesRow& row) {
  std::vector<std::string> names;
  if (has_step_column(row)) names.emplace_back("step");
  names.emplace_back("time");
  for (const NamedNumber& column : row.columns) names.push_back(column.name);
  return names;
}

}  // namespace

void Histories::check_columns(const std::filesystem::path& folder, const Flow& flow, const FileLengths& kept) {
  for (const SeriesRow& row : flow.series()) {
    const std::string name = csv_file_name(row.name);
    if (kept.contains(name)) CsvWriter::check_columns(folder / name, column_names(row));
  }
}

Histories::Histories(const std::filesystem::path& folder, const Flow& flow, const FileLengths& kept)
    : flow_(flow), lengths_(kept) {
  for (const SeriesRow& row : flow.series()) {
    const std::string name = csv_file_name(row.name);
    files_.emplace_back(folder / name, column_names(row), lengths_[name]);
  }
}

void Histories::record() {
  auto file = files_.begin();
  for (const SeriesRow& row : flow_.series()) {
    std::vector<double> values;
    if (has_step_column(row)) values.push_back(static_cast<double>(flow_.steps()));
    values.push_back(flow_.time());
    for (const NamedNumber& column : row.columns) values.push_back(column.value);
    (file++)->add_row(values);
  }
  if (flow_.steps() > 1 && since_flush_.seconds() < 1) return;
  for (CsvWriter& each : files_) each.flush();
  since_flush_ = {};
}

FileLengths Histories::sync() {
  auto file = files_.begin();
  for (const SeriesRow& row : flow_.series()) lengths_[csv_file_name(row.name)] = (file++)->sync();
  return lengths_;
}

}  // namespace thalweg
