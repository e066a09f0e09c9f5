// Forces on groups of boundaries: the pressure, plus the momentum that holds the boundary's nodes in place.
#pragma once

#include "flow/boundaries.hpp"
#include "flow/fields.hpp"
#include "flow/kernels/transport_kernels.hpp"
#include "flow/totals.hpp"

namespace thalweg {

class Forces {
 public:
  Forces(Grid& grid, const Boundaries& boundaries, const FlowSettings& settings, Totals& totals);

  /// `balance` is the momentum equation less the nodes' own acceleration.
  void measure(const Equation<Vector>& balance, const FlowFields& fields);
  /// Once the totals have been fetched.
  void collect(double time);

  void add_series(std::vector<SeriesRow>& rows) const;
  /// Statistics are of the time after statistics.start, or else of the last third of the run.
  void add_summary(std::vector<Figure>& numbers) const;
  void archive(Archive& archive, double time);

 private:
  struct Group {
    ForceSettings settings;
    int slot;
    Array<Index> nodes;
    Array<Vector> normals;
    Array<double> shares;
    Buffer<double> times;
    Vec3<Buffer<double>> history;
    double since = 0;  ///< Later than zero for a group that a restart added, or gave other boundaries.
  };
  /// fx, fy, fz, cd and cl.
  [[nodiscard]] std::vector<NamedNumber> columns(const Group& group, std::ptrdiff_t sample) const;

  Grid* grid_;
  Totals* totals_;
  double density_;
  std::optional<StatisticsSettings> statistics_;
  std::vector<Group> groups_;
  Array<Flag> wanted_;
  Array<Vector> reaction_;
};

}  // namespace thalweg
