#include "deflation/hierarchy.hpp"

#include <cmath>

#include "core/row_builder.hpp"
#include "core/timer.hpp"
#include "deflation/galerkin.hpp"
#include "deflation/gathering.hpp"

namespace thalweg {
namespace {

/// A Cholesky solve of this many vertices takes about as long as one more level would.
constexpr GlobalIndex direct_graph_rows = 400;
/// For the two-level graph, threaded PCG overtakes Cholesky about here.
constexpr GlobalIndex direct_two_level_rows = 5000;
/// A level with fewer rows than this on a rank is gathered, until ranks hold four times as many.
constexpr GlobalIndex thin_rows = 500;
constexpr std::size_t most_levels = 40;

/// Coarse levels are small enough for two sweeps, and dense enough to lose half of their pairs.
Smoothing multilevel_smoothing(std::size_t depth) {
  if (depth == 0) return {.sweeps = {1.95}, .symmetric = true};
  return {.sweeps = {1.3, 3.2}, .symmetric = true, .weakest_pair = 0.023};
}

std::unique_ptr<Link::Gather> make_gather(Executor& executor, const HaloPlan& spread, const Ownership& gathered) {
  ColumnNumbering columns(spread.ownership());
  Csr selection = rows_of_length(gathered.count(), [](Index) { return 1; });
  for (Index row = 0; row < gathered.count(); ++row) selection.columns[row] = columns.local(gathered.first() + row);
  std::ranges::fill(selection.values, fixed_point_one);
  HaloPlan plan = columns.make_plan(spread.ranks(), selection.columns);
  return std::make_unique<Link::Gather>(
      Link::Gather{Halo(executor, std::move(plan)), Transfer(executor, selection, spread.owned())});
}

class HierarchyBuilder {
 public:
  HierarchyBuilder(Executor& executor, Hierarchy& hierarchy) : executor_(executor), hierarchy_(hierarchy) {}

  void add_level(const PairMatrix& matrix, Smoothing smoothing) {
    const ScopedTimer timer("levels");
    hierarchy_.levels.push_back(std::make_unique<Level>(executor_, matrix, std::move(smoothing)));
  }

  void add_multilevel(const PairMatrix& matrix) {
    const std::size_t depth = hierarchy_.levels.size();
    add_level(matrix, multilevel_smoothing(depth));
    if (depth > 0 && matrix.total_rows() <= direct_graph_rows) return end_with_direct_graph(matrix);
    const Prolongator prolongator = smoothed_aggregation(matrix);
    const Ownership& coarse = prolongator.columns.ownership();
    if (coarse.total() == 0 || depth + 1 == most_levels) return;

    const GlobalIndex rows_each = std::max<GlobalIndex>(1, coarse.total() / active_ranks(matrix.plan.ranks(), coarse));
    // Aggregates stop at the edges of ranks, so coarsening that stalls gets going again once ranks merge.
    const bool stalled = 10 * coarse.total() > 7 * matrix.total_rows();
    const bool thin = coarse.total() > direct_graph_rows && (rows_each < thin_rows || stalled);
    const GlobalIndex gather = thin ? std::max<GlobalIndex>(2, 4 * thin_rows / rows_each) : 1;
    add_multilevel(add_link(matrix, prolongator, static_cast<int>(gather), Placement::stride));
  }

  void add_two_level(const PairMatrix& fine, const GraphOptions& options) {
    add_level(fine, {});
    const auto& ranks = fine.plan.ranks();
    const GlobalIndex rows = std::max<GlobalIndex>(1, fine.total_rows());
    const GlobalIndex elements =
        options.elements > 0 ? options.elements : std::max(rows, ranks.sum(fine.weights.entries()) / 2 - rows);
    const double vertices =
        1.0 * fine.rows() / static_cast<double>(rows) * static_cast<double>(elements) / options.elements_per_vertex;
    const auto parts = static_cast<Index>(std::clamp(std::round(vertices), 1.0, std::max(1.0, 1.0 * fine.rows())));
    const Prolongator prolongator = constant_prolongator(fine, aggregate_by_partition(fine, parts));
    const GlobalIndex size = prolongator.columns.ownership().total();
    if (size == 0) return;

    const bool tuned = options.gather > 1 || options.ghost_layers > 1;
    const bool direct = options.method == GraphMethod::direct ||
                        (options.method == GraphMethod::automatic && !tuned && size <= direct_two_level_rows);
    const PairMatrix graph = add_link(fine, prolongator, direct ? 1 : options.gather, options.placement);
    add_level(graph, {});
    if (direct) return end_with_direct_graph(graph);
    hierarchy_.graph = make_iterative_graph_solver(graph, options);
  }

 private:
  static Prolongator smoothed_aggregation(const PairMatrix& matrix) {
    const ScopedTimer timer("aggregation");
    const auto largest = largest_weights(matrix);
    return smoothed_prolongator(matrix, aggregate_neighbourhoods(matrix, largest), largest);
  }

  /// Returns the coarse matrix, gathered by `factor`.
  PairMatrix add_link(const PairMatrix& fine, const Prolongator& prolongator, int factor, Placement placement) {
    const ScopedTimer timer("coarsening");
    const auto& ranks = fine.plan.ranks();
    Csr restriction = restriction_rows(prolongator);
    PairMatrix coarse = galerkin_product(fine, prolongator, restriction);
    restriction.offsets.resize(coarse.rows() + 1);
    restriction.columns.resize(restriction.entries());

    Csr prolongation = prolongation_rows(prolongator, fine.rows());
    ColumnNumbering columns = prolongator.columns;
    std::unique_ptr<Link::Gather> gather;
    if (factor > 1 && active_ranks(ranks, columns.ownership()) > 1) {
      columns = ColumnNumbering(gathered_ownership(ranks, columns.ownership(), factor, placement));
      for (Index& column : prolongation.columns) column = columns.local(prolongator.columns.global(column));
      gather = make_gather(executor_, coarse.plan, columns.ownership());
      coarse = redistribute(coarse, columns.ownership());
    }
    HaloPlan plan = columns.make_plan(ranks, prolongation.columns);
    hierarchy_.links.push_back({Transfer(executor_, restriction, fine.rows()), std::move(gather),
                                Transfer(executor_, prolongation, coarse.rows()), Halo(executor_, std::move(plan))});
    return coarse;
  }

  void end_with_direct_graph(const PairMatrix& graph) {
    const ScopedTimer timer("graph factors");
    hierarchy_.graph = make_direct_graph_solver(graph, hierarchy_.links.back().prolongation_halo.plan());
    hierarchy_.graph_fills_ghosts = true;
  }

  Executor& executor_;
  Hierarchy& hierarchy_;
};

}  // namespace

Hierarchy::Hierarchy(Executor& executor, const PairMatrix& fine, const PressureOptions& options) {
  HierarchyBuilder builder(executor, *this);
  switch (options.method) {
    case PressureMethod::multilevel:
      builder.add_multilevel(fine);
      break;
    case PressureMethod::two_level:
      builder.add_two_level(fine, options.graph);
      break;
    case PressureMethod::jacobi:
      builder.add_level(fine, {});
      break;
  }
}

}  // namespace thalweg
