#include "deflation/fine_matrix.hpp"

#include "core/row_builder.hpp"
#include "deflation/row_order.hpp"

namespace thalweg {

Buffer<Index> fine_order(const Csr& matrix, const CheckedMatrix& checked) {
  const Index rows = matrix.rows();
  constexpr Index narrow_span = 60'000;
  const bool scattered = is_scattered(matrix);
  Buffer<std::uint8_t> frontier(rows), wide(rows);
  parallel_for(rows, [&](Index row) {
    const auto columns = matrix.neighbours(row);
    frontier[row] = !columns.empty() && columns.back() >= rows;
    wide[row] = !scattered && !columns.empty() && columns.back() - columns.front() > narrow_span;
  });
  auto order = scattered ? breadth_first_order(matrix) : identity_order(rows);
  order_for_slices(order, checked.pairs, frontier, wide);
  return order;
}

PairMatrix to_pair_matrix(const DistributedMatrix& matrix, const CheckedMatrix& checked, std::span<const Index> order) {
  const Csr& local = matrix.local;
  const HaloPlan& plan = matrix.columns;
  const Index rows = local.rows();

  // Ghosts move too, within their owners' ranges.
  auto renumbered = invert_order(order);
  renumbered.resize(plan.with_ghosts());
  plan.fill_ghosts(renumbered);
  ColumnNumbering columns(plan.ownership());
  for (const auto& [rank, first, count] : plan.receives())
    for (Index& ghost : std::span(renumbered).subspan(rows + first, count))
      ghost = columns.local(plan.ownership().first(rank) + ghost);

  PairMatrix fine{rows_of_length(rows, [&](Index row) { return checked.pairs[order[row]]; }), Buffer<double>(rows),
                  Buffer<double>(rows), Buffer<std::uint8_t>(rows, 0)};
  parallel_for(rows, [&](Index row) {
    constexpr Index ahead = 8;
    const Offset soon = local.offsets[order[std::min(row + ahead, rows - 1)]];
    __builtin_prefetch(local.columns.data() + soon);
    for (const Offset entry : {soon, soon + 8}) __builtin_prefetch(local.values.data() + entry);
    const Index old = order[row];
    Offset to = fine.weights.offsets[row];
    double sum = 0, diagonal = 0;
    for (Offset entry = local.offsets[old]; entry < local.offsets[old + 1]; ++entry) {
      const double value = checked.scale * local.values[entry];
      sum += value;
      if (local.columns[entry] != old && local.values[entry] != 0) {
        fine.weights.columns[to] = renumbered[local.columns[entry]];
        fine.weights.values[to++] = -value;
      } else {
        diagonal += value;
      }
    }
    fine.shift[row] = sum;
    fine.diagonal[row] = diagonal;
  });
  fine.plan = columns.make_plan(plan.ranks(), fine.weights.columns);
  fine.is_finest = true;
  return fine;
}

}  // namespace thalweg
