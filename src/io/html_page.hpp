// A self-contained HTML page, with no script and nothing to fetch. All text given to it is escaped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/svg_plot.hpp"

namespace thalweg {

struct TableRow {
  std::vector<std::string> cells;
  int indent = 0;
  std::optional<bool> passed;   ///< Adds a cell with the verdict.
  std::optional<double> share;  ///< Adds a cell with a bar, from 0 to 1.
};

struct Picture {
  std::string png, caption;
  double low = 0, high = 0;
  std::vector<std::string> colours;  ///< As #rrggbb, evenly spaced from low to high.
};

class HtmlPage {
 public:
  explicit HtmlPage(std::string_view title);

  void add_heading(std::string_view text);
  void add_paragraph(std::string_view text);
  void add_table(const std::vector<std::string>& headings, const std::vector<TableRow>& rows);
  void add_picture(const Picture& picture);
  /// Side by side where there is room.
  void add_plots(const std::vector<Plot>& plots);
  /// Shown when its title is clicked.
  void add_listing(std::string_view title, std::string_view text);

  [[nodiscard]] std::string html() const { return html_ + "</body>\n</html>\n"; }

 private:
  std::string html_;
};

}  // namespace thalweg
