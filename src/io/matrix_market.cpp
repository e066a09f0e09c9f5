#include "io/matrix_market.hpp"

#include <cmath>

#include "core/row_builder.hpp"
#include "core/text_scanner.hpp"
#include "io/files.hpp"

namespace thalweg {
namespace {

struct MarketHeader {
  bool is_coordinate, is_symmetric;
  std::int64_t rows, columns, entries;
};

struct MarketEntry {
  Index row, column;
  double value;
};

void expect_more_on_line(TextScanner& text, std::string_view what) {
  if (text.at_line_end()) text.refuse("the line ends where {} should be", what);
}

void end_data_line(TextScanner& text) {
  if (!text.at_line_end() && text.peek() != '%') text.refuse_expecting("the end of the line");
}

/// The position of the banner's next word among `known`.
std::size_t banner_word(TextScanner& text, std::initializer_list<std::string_view> known, std::string_view expected) {
  expect_more_on_line(text, expected);
  const auto word = text.word();
  const auto* found = std::ranges::find_if(known, [&](auto name) { return same_letters(name, word); });
  if (found == known.end()) text.refuse("the banner says '{:.40}' where it should say {}", word, expected);
  return found - known.begin();
}

MarketHeader read_market_header(TextScanner& text) {
  if (!same_letters(text.word(), "%%MatrixMarket"))
    text.refuse(
        "the file has no banner to say how it is stored; it should start with a line like "
        "'%%MatrixMarket matrix coordinate real symmetric'");
  text.require_line_feeds();
  MarketHeader header{};
  banner_word(text, {"matrix"}, "'matrix'");
  header.is_coordinate = banner_word(text, {"coordinate", "array"}, "'coordinate' or 'array'") == 0;
  banner_word(text, {"real", "integer", "double"}, "'real' or 'integer'");
  header.is_symmetric = banner_word(text, {"general", "symmetric"}, "'general' or 'symmetric'") == 1;
  end_data_line(text);

  if (!text.skip_comments()) text.refuse("the file ends before its size line");
  header.rows = text.integer();
  expect_more_on_line(text, "the number of columns");
  header.columns = text.integer();
  constexpr std::int64_t most = std::numeric_limits<Index>::max() - 1;
  if (std::min(header.rows, header.columns) < 1 || std::max(header.rows, header.columns) > most)
    text.refuse("the size {} by {} is outside the limits of 1 and {}", header.rows, header.columns, most);
  if (header.is_symmetric && header.rows != header.columns) text.refuse("a symmetric matrix must be square");
  if (header.is_coordinate) {
    expect_more_on_line(text, "the number of entries");
    header.entries = text.integer();
  } else {
    header.entries = header.is_symmetric ? header.rows * (header.rows + 1) / 2 : header.rows * header.columns;
  }
  end_data_line(text);
  header.entries = text.plausible(header.entries, header.is_coordinate ? 5 : 1);
  return header;
}

MarketEntry read_market_entry(TextScanner& text, const MarketHeader& header) {
  MarketEntry entry{};
  if (header.is_coordinate) {
    const auto row = text.integer();
    expect_more_on_line(text, "a column");
    const auto column = text.integer();
    if (row < 1 || row > header.rows || column < 1 || column > header.columns)
      text.refuse("entry ({}, {}) is outside the {} by {} matrix; indices count from 1", row, column, header.rows,
                  header.columns);
    entry = {static_cast<Index>(row - 1), static_cast<Index>(column - 1)};
    expect_more_on_line(text, "a value");
  }
  entry.value = text.real();
  if (!std::isfinite(entry.value))
    text.refuse("the value is not finite: {}", std::isnan(entry.value) ? "NaN" : "infinity");
  if (header.is_coordinate) end_data_line(text);
  return entry;
}

/// The entries in file order, in one piece for each thread.
std::vector<Buffer<MarketEntry>> read_market_entries(const TextScanner& text, const MarketHeader& header) {
  const auto parts = text.split(thread_count());
  std::vector<Buffer<MarketEntry>> pieces(parts.size());
  const auto read_part = [&](std::size_t k) {
    TextScanner part = parts[k];
    Buffer<MarketEntry> entries;
    entries.reserve(header.entries / parts.size() * 9 / 8);
    while (part.skip_comments()) entries.push_back(read_market_entry(part, header));
    pieces[k] = std::move(entries);
  };
  parallel_for(parts.size(), read_part, 1);

  std::int64_t count = 0;
  for (const auto& piece : pieces) count += std::ssize(piece);
  if (count != header.entries)
    text.refuse("the size line calls for {} entries, but the file holds {}", header.entries, count);
  if (header.is_coordinate) return pieces;
  // An array runs down the columns, from the diagonal if it is symmetric.
  Index row = 0, column = 0;
  for (auto& piece : pieces) {
    for (auto& entry : piece) {
      entry = {row, column, entry.value};
      if (++row < header.rows) continue;
      ++column;
      row = header.is_symmetric ? column : 0;
    }
  }
  return pieces;
}

}  // namespace

Csr read_market_matrix(const std::filesystem::path& path) {
  const TextFile file(path);
  TextScanner text(file);
  const MarketHeader header = read_market_header(text);
  if (header.rows != header.columns) text.refuse("the matrix is {} by {}, not square", header.rows, header.columns);
  if (header.rows > std::ssize(file.text())) text.refuse("{} rows are more than the file could describe", header.rows);
  const auto pieces = read_market_entries(text, header);
  const auto for_each_entry = [&](const auto& visit) {
    for (const auto& piece : pieces) {
      for (const auto& [row, column, value] : piece) {
        visit(row, column, value);
        if (header.is_symmetric && row != column) visit(column, row, value);
      }
    }
  };

  const MarketEntry *above = nullptr, *below = nullptr;
  for (const auto& piece : pieces)
    for (const auto& entry : piece)
      if (header.is_symmetric && entry.row != entry.column) (entry.row < entry.column ? above : below) = &entry;
  if (above != nullptr && below != nullptr)
    refuse(
        "{}: the banner says 'symmetric', which stores one triangle, but there are entries ({}, {}) and ({}, {}); "
        "if the file holds both, it should say 'general'",
        file.name(), above->row + 1, above->column + 1, below->row + 1, below->column + 1);

  Buffer<Index> lengths(header.rows, 0);
  for_each_entry([&](Index row, Index, double) { ++lengths[row]; });
  Csr matrix = rows_of_length(static_cast<Index>(header.rows), [&](Index row) { return lengths[row]; });
  for_each_entry([&](Index row, Index column, double value) {
    const Offset entry = matrix.offsets[row + 1] - lengths[row]--;
    matrix.columns[entry] = column;
    matrix.values[entry] = value;
  });
  return matrix;
}

Buffer<double> read_market_vector(const std::filesystem::path& path, Index size) {
  const TextFile file(path);
  TextScanner text(file);
  const MarketHeader header = read_market_header(text);
  if (std::min(header.rows, header.columns) != 1 || std::max(header.rows, header.columns) != size)
    text.refuse("this is {} by {}, but the matrix needs one column of {}", header.rows, header.columns, size);
  Buffer<double> values(size, 0);
  for (const auto& piece : read_market_entries(text, header))
    for (const auto& [row, column, value] : piece) values[row + column] += value;
  return values;
}

void write_market_vector(const std::filesystem::path& path, std::span<const double> values) {
  std::string text = fmt::format("%%MatrixMarket matrix array real general\n{} 1\n", values.size());
  for (const double value : values) fmt::format_to(std::back_inserter(text), "{}\n", value);
  replace_file(path, text);
}

}  // namespace thalweg
