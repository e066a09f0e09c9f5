#include "deflation/matrix_check.hpp"

#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>

#include "core/random.hpp"
#include "core/row_builder.hpp"

namespace thalweg {
namespace {

/// Relative to the diagonal. Files of seven digits pass, and refinement on the true residual absorbs the difference.
constexpr double symmetry_tolerance = 1e-6;
/// With more, single precision could not hold both ends of the diagonal.
constexpr double widest_diagonal_ratio = 1e50;
constexpr GlobalIndex no_row = std::numeric_limits<GlobalIndex>::max();

void sort_rows(Csr& matrix) {
  std::atomic<bool> repeats = false;
  parallel_ranges(matrix.rows(), [&](Index first, Index last) {
    std::vector<std::pair<Index, double>> entries;
    for (Index row = first; row < last; ++row) {
      if (std::ranges::is_sorted(matrix.neighbours(row), std::less_equal{})) continue;
      const Offset start = matrix.offsets[row];
      entries.resize(matrix.length(row));
      for (Index k = 0; k < matrix.length(row); ++k) entries[k] = {matrix.columns[start + k], matrix.values[start + k]};
      std::ranges::sort(entries);
      for (Index k = 0; k < matrix.length(row); ++k) {
        std::tie(matrix.columns[start + k], matrix.values[start + k]) = entries[k];
        if (k > 0 && entries[k].first == entries[k - 1].first) repeats = true;
      }
    }
  });
  if (!repeats) return;
  matrix = build_rows(
      matrix.rows(),
      [&] {
        return [&](Index row, RowWriter& merged) {
          double sum = 0;
          for (Offset entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
            sum += matrix.values[entry];
            if (entry + 1 == matrix.offsets[row + 1] || matrix.columns[entry + 1] != matrix.columns[entry])
              merged.add(matrix.columns[entry], std::exchange(sum, 0));
          }
        };
      },
      static_cast<Index>(matrix.entries() / matrix.rows()));
}

double value_at(const Csr& matrix, Index row, Index column) {
  const auto columns = matrix.neighbours(row);
  const auto found = std::ranges::lower_bound(columns, column);
  return found != columns.end() && *found == column ? matrix.values[matrix.offsets[row] + (found - columns.begin())]
                                                    : 0;
}

/// Whether the two triangles hash alike in their leading 28 bits. One streaming pass thus spares most matrices the
/// search for each entry's mirror image.
bool triangles_match(const DistributedMatrix& matrix) {
  const Csr& local = matrix.local;
  const HaloPlan& plan = matrix.columns;
  Buffer<std::uint64_t> keys(plan.with_ghosts());
  parallel_for(plan.with_ghosts(), [&](Index row) { keys[row] = scramble(plan.to_global(row)); });
  std::atomic<std::uint64_t> balance = 0;
  parallel_ranges(local.rows(), [&](Index first, Index last) {
    std::uint64_t sum = 0;
    for (Index row = first; row < last; ++row)
      for (Offset entry = local.offsets[row]; entry < local.offsets[row + 1]; ++entry)
        sum += (keys[row] - keys[local.columns[entry]]) *
               scramble((std::bit_cast<std::uint64_t>(local.values[entry]) >> 24U) +
                        (keys[row] ^ keys[local.columns[entry]]));
    balance += sum;
  });
  return plan.ranks().sum<std::uint64_t>(balance) == 0;
}

struct RowSummary {
  double diagonal;
  Index pairs;
};

Buffer<RowSummary> summarise_rows(const DistributedMatrix& matrix) {
  const Csr& local = matrix.local;
  const HaloPlan& plan = matrix.columns;
  Buffer<RowSummary> rows(plan.with_ghosts());
  const auto summarise = [&](Index row) {
    RowSummary summary{};
    for (Offset entry = local.offsets[row]; entry < local.offsets[row + 1]; ++entry) {
      const double value = local.values[entry];
      if (!std::isfinite(value))
        refuse("the matrix is not finite: entry ({}, {}) is {}", plan.to_global(row) + 1,
               plan.to_global(local.columns[entry]) + 1, value);
      const bool on_diagonal = local.columns[entry] == row;
      summary.diagonal = on_diagonal ? value : summary.diagonal;
      summary.pairs += !on_diagonal & (value != 0);
    }
    if (summary.pairs > 0 && summary.diagonal == 0)
      refuse("the matrix is indefinite: row {} has a zero on the diagonal and other entries", plan.to_global(row) + 1);
    rows[row] = summary;
  };
  plan.ranks().together([&] { parallel_for(local.rows(), summarise); });
  plan.fill_ghosts(rows);
  return rows;
}

/// Rows that hold only a positive diagonal do not vote, since negative Laplacians often pin values by rows of ones.
double scale_of_diagonal(const HaloPlan& plan, const Buffer<RowSummary>& rows) {
  GlobalIndex positive = no_row, lone_positive = no_row, negative = no_row, coupled_negative = no_row;
  double smallest = std::numeric_limits<double>::max(), largest = 0;
  for (Index row = plan.owned() - 1; row >= 0; --row) {
    const double diagonal = rows[row].diagonal;
    const bool coupled = rows[row].pairs > 0;
    if (diagonal > 0) (coupled ? positive : lone_positive) = row;
    if (diagonal < 0) negative = row;
    if (!coupled) continue;
    if (diagonal < 0) coupled_negative = row;
    smallest = std::min(smallest, std::abs(diagonal));
    largest = std::max(largest, std::abs(diagonal));
  }
  const auto& ranks = plan.ranks();
  for (GlobalIndex* row : {&positive, &lone_positive, &negative, &coupled_negative})
    *row = ranks.min(*row == no_row ? no_row : *row + plan.ownership().first());
  if (coupled_negative == no_row) positive = std::min(positive, lone_positive);
  if (positive != no_row && negative != no_row)
    refuse("the matrix is indefinite: the diagonal is positive in row {} and negative in row {}", positive + 1,
           negative + 1);
  smallest = ranks.min(smallest);
  largest = ranks.max(largest);
  if (largest == 0) return 1;
  if (largest / smallest > widest_diagonal_ratio)
    refuse("the matrix's diagonal runs from {:g} to {:g}, more than the limit of a factor {:g}", smallest, largest,
           widest_diagonal_ratio);
  return std::ldexp(negative == no_row ? 1.0 : -1.0, -(std::ilogb(smallest) + std::ilogb(largest)) / 2);
}

void check_symmetry(const DistributedMatrix& matrix, const Buffer<RowSummary>& rows) {
  const Csr& local = matrix.local;
  const HaloPlan& plan = matrix.columns;
  const auto compare = [&](GlobalIndex row, GlobalIndex column, double value, double mirrored, double diagonal) {
    if (std::abs(value - mirrored) > symmetry_tolerance * std::max(std::abs(diagonal), std::abs(value)))
      refuse("the matrix is not symmetric: entry ({0}, {1}) is {2} but entry ({1}, {0}) is {3}", row + 1, column + 1,
             value, mirrored);
  };

  struct Entry {
    GlobalIndex row, column;
    double value, diagonal;
  };
  Buffer<Entry> crossing;
  std::mutex crossing_mutex;
  const GlobalIndex first = plan.ownership().first();
  const Index owned = plan.owned();
  const auto check_row = [&](Index row) {
    for (Offset entry = local.offsets[row]; entry < local.offsets[row + 1]; ++entry) {
      const Index column = local.columns[entry];
      if (local.values[entry] == 0 || (rows[column].pairs == 0 && rows[column].diagonal != 0)) continue;
      if (column < owned) {
        compare(first + row, first + column, local.values[entry], value_at(local, column, row), rows[row].diagonal);
      } else {
        const std::scoped_lock lock(crossing_mutex);
        crossing.push_back({first + row, plan.to_global(column), local.values[entry], rows[row].diagonal});
      }
    }
  };
  plan.ranks().together([&] { parallel_for(owned, check_row); });

  const auto arrived =
      plan.ranks().route<Entry>(crossing, [&](std::size_t k) { return plan.ownership().owner(crossing[k].column); });
  plan.ranks().together([&] {
    for (const auto& [row, column, value, diagonal] : arrived.items) {
      const Index ghost = plan.to_local(row);
      const bool known = ghost < plan.with_ghosts() && plan.to_global(ghost) == row;
      compare(row, column, value, known ? value_at(local, plan.to_local(column), ghost) : 0, diagonal);
    }
  });
}

}  // namespace

CheckedMatrix check_matrix(DistributedMatrix& matrix) {
  sort_rows(matrix.local);
  const auto rows = summarise_rows(matrix);
  if (!triangles_match(matrix)) check_symmetry(matrix, rows);
  CheckedMatrix checked{scale_of_diagonal(matrix.columns, rows), Buffer<Index>(matrix.local.rows())};
  parallel_for(matrix.local.rows(), [&](Index row) { checked.pairs[row] = rows[row].pairs; });
  return checked;
}

}  // namespace thalweg
