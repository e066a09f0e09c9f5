// Line samples and plane averages: tables made from the fields when a run reports.
#pragma once

#include "flow/grid.hpp"
#include "flow/named_fields.hpp"
#include "flow/settings.hpp"

namespace thalweg {

class Samplers {
 public:
  /// Points of a line that are outside the mesh are left out; a line with none inside is refused.
  Samplers(const Grid& grid, const FlowSettings& settings);

  [[nodiscard]] std::vector<SampleTable> tables(const std::vector<NamedField>& fields) const;
  /// The extremes of each column, as "lines.NAME.COLUMN_min" and so on.
  void add_summary(const std::vector<NamedField>& fields, std::vector<Figure>& numbers) const;

 private:
  /// Each row of a table is a weighted sum of nodal values, over all ranks.
  struct Sampler {
    std::string kind, name;  ///< Its keys in the summary.
    SampleTable positions;
    struct Entry {
      Index row, node;
      double weight;
    };
    std::vector<Entry> entries;
    bool averages = false;

    template <class Value>
    [[nodiscard]] std::vector<double> sample(const Communicator& ranks, const Value& value) const;
  };
  [[nodiscard]] Sampler line_sampler(const LineSettings& line) const;
  [[nodiscard]] Sampler plane_sampler(const PlaneAverageSettings& planes) const;
  [[nodiscard]] std::vector<double> layer_bounds(const PlaneAverageSettings& planes) const;

  const Grid* grid_;
  std::vector<Sampler> samplers_;
};

}  // namespace thalweg
