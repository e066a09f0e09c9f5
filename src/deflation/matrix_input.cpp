#include "deflation/matrix_input.hpp"

#include <mutex>

#include "core/row_builder.hpp"
#include "deflation/column_numbering.hpp"

namespace thalweg {

DistributedMatrix matrix_from_rows(const Communicator& ranks, std::span<const Offset> offsets,
                                   const GlobalIndex* columns, const double* values, int base) {
  const auto rows = narrow<Index>(offsets.size() - 1);
  const Ownership ownership(ranks, rows);
  const GlobalIndex first = ownership.first();
  ColumnNumbering numbering(ownership);
  std::mutex numbering_mutex;
  Csr local;
  ranks.together([&] {
    if (offsets[0] < base) refuse("the row offsets start at {}, below {}", offsets[0], base);
    local = rows_of_length(rows, [&](Index row) {
      if (offsets[row + 1] < offsets[row]) refuse("row {} ends before it starts", first + row + base);
      return offsets[row + 1] - offsets[row];
    });
    parallel_for(rows, [&](Index row) {
      for (Offset to = local.offsets[row], from = offsets[row] - base; to < local.offsets[row + 1]; ++to, ++from) {
        local.values[to] = values[from];
        const GlobalIndex column = columns[from];
        if (column >= first + base && column < first + base + rows) {
          local.columns[to] = static_cast<Index>(column - base - first);
        } else if (column >= base && column < ownership.total() + base) {
          const std::scoped_lock lock(numbering_mutex);
          local.columns[to] = numbering.local(column - base);
        } else {
          refuse("row {} has column {}, outside a matrix of {} rows counted from {}", first + row + base, column,
                 ownership.total(), base);
        }
      }
    });
  });
  HaloPlan plan = numbering.make_plan(ranks, local.columns);
  return {std::move(local), std::move(plan)};
}

}  // namespace thalweg
