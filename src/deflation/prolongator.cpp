#include "deflation/prolongator.hpp"

#include <bit>
#include <cmath>

#include "core/row_builder.hpp"

namespace thalweg {
namespace {

using LocalRow = Prolongator::Row<Index>;

constexpr double damping = 0.8;
/// Smoothing along weak pairs would fill the coarse levels of stretched meshes.
constexpr double smoothed_strength = 0.22;
constexpr double least_share = 0.1;

/// The largest shares that other aggregates have in a row. As integer keys they sort without a branch.
class LargestShares {
 public:
  void offer(Index column, double share) {
    auto key = std::uint64_t{std::bit_cast<std::uint32_t>(static_cast<float>(share))} << 32U |
               static_cast<std::uint32_t>(column);
    for (auto& kept : keys_) key = std::min(key, std::exchange(kept, std::max(kept, key)));
  }

  /// With the row's own aggregate first. Small shares are dropped, and the rest rescaled to keep the row's sum.
  [[nodiscard]] LocalRow row(Index own, double own_share, double row_sum) const {
    const double least = least_share * std::max(own_share, share(0));
    double kept_sum = own_share;
    for (int k = 0; k < others; ++k) kept_sum += share(k) >= least ? share(k) : 0;
    const double total = std::nearbyint(row_sum * fixed_point_one);
    LocalRow row{{own}, {static_cast<std::uint16_t>(total)}};
    for (int k = 0; k < others; ++k) {
      row.weights[k + 1] = static_cast<std::uint16_t>(share(k) >= least ? share(k) * (total / kept_sum) : 0);
      row.columns[k + 1] = row.weights[k + 1] > 0 ? static_cast<Index>(keys_[k]) : own;
      row.weights[0] -= row.weights[k + 1];
    }
    return row;
  }

 private:
  static constexpr int others = Prolongator::width - 1;
  [[nodiscard]] double share(int k) const { return std::bit_cast<float>(static_cast<std::uint32_t>(keys_[k] >> 32U)); }
  std::array<std::uint64_t, others> keys_{};
};

void fetch_ghost_rows(const HaloPlan& plan, Prolongator& prolongator) {
  constexpr GlobalIndex unused = -1;
  if (plan.sent_rows().empty() && plan.ghosts().empty()) return;
  Buffer<Prolongator::Row<GlobalIndex>> travelling(plan.with_ghosts());
  for (const Index row : plan.sent_rows()) {
    const LocalRow& own = prolongator.rows[row];
    travelling[row].weights = own.weights;
    for (int k = 0; k < Prolongator::width; ++k)
      travelling[row].columns[k] = own.weights[k] > 0 ? prolongator.columns.global(own.columns[k]) : unused;
  }
  plan.fill_ghosts(travelling);
  for (Index ghost = plan.owned(); ghost < plan.with_ghosts(); ++ghost) {
    const auto& [columns, weights] = travelling[ghost];
    prolongator.rows[ghost].weights = weights;
    for (int k = 0; k < Prolongator::width; ++k)
      prolongator.rows[ghost].columns[k] = columns[k] == unused ? 0 : prolongator.columns.local(columns[k]);
  }
}

Index used_entries(const LocalRow& row) {
  return static_cast<Index>(std::ranges::count_if(row.weights, [](std::uint16_t weight) { return weight > 0; }));
}

}  // namespace

Prolongator constant_prolongator(const PairMatrix& matrix, const Aggregates& aggregates) {
  Prolongator constant{Buffer<LocalRow>(matrix.plan.with_ghosts()),
                       ColumnNumbering(Ownership(matrix.plan.ranks(), aggregates.count))};
  parallel_for(matrix.rows(), [&](Index row) {
    const Index aggregate = aggregates.of_row[row];
    constant.rows[row] = {};
    if (aggregate == Aggregates::none) return;
    constant.rows[row].columns.fill(aggregate);
    constant.rows[row].weights[0] = fixed_point_one;
  });
  fetch_ghost_rows(matrix.plan, constant);
  return constant;
}

Prolongator smoothed_prolongator(const PairMatrix& matrix, const Aggregates& aggregates,
                                 std::span<const double> largest) {
  Prolongator prolongator = constant_prolongator(matrix, aggregates);
  Buffer<Index> aggregate_of = aggregates.of_row;
  for (Index ghost = matrix.rows(); ghost < matrix.plan.with_ghosts(); ++ghost) {
    const LocalRow& row = prolongator.rows[ghost];
    aggregate_of.push_back(row.weights[0] > 0 ? row.columns[0] : Aggregates::none);
  }

  const Csr& weights = matrix.weights;
  parallel_ranges(matrix.rows(), [&](Index first, Index last) {
    Buffer<double> pulls(prolongator.columns.size() + 1, 0);
    double* const pull = pulls.data() - Aggregates::none;
    for (Index row = first; row < last; ++row) {
      const Index own = aggregate_of[row];
      if (own == Aggregates::none) continue;
      const double held = matrix.floating[row] != 0 ? 0 : std::max(matrix.shift[row], 0.0);
      const double weakest = smoothed_strength * largest[row];
      double diagonal = held;
      for (Offset entry = weights.offsets[row]; entry < weights.offsets[row + 1]; ++entry) {
        const double weight = weights.values[entry] * (weights.values[entry] >= weakest);
        pull[aggregate_of[weights.columns[entry]]] += weight;
        diagonal += weight;
      }
      const double step = damping / diagonal;
      const double own_share = 1 - damping + step * std::exchange(pull[own], 0);
      const double row_sum = 1 - step * (held + std::exchange(pull[Aggregates::none], 0));
      LargestShares others;
      for (const Index column : weights.neighbours(row))
        others.offer(aggregate_of[column], step * std::exchange(pull[aggregate_of[column]], 0));
      prolongator.rows[row] = others.row(own, own_share, row_sum);
    }
  });
  fetch_ghost_rows(matrix.plan, prolongator);
  return prolongator;
}

Csr prolongation_rows(const Prolongator& prolongator, Index owned) {
  Csr matrix = rows_of_length(owned, [&](Index row) { return used_entries(prolongator.rows[row]); });
  parallel_for(owned, [&](Index row) {
    for (Index k = 0; k < matrix.length(row); ++k) {
      matrix.columns[matrix.offsets[row] + k] = prolongator.rows[row].columns[k];
      matrix.values[matrix.offsets[row] + k] = prolongator.rows[row].weights[k];
    }
  });
  return matrix;
}

Csr restriction_rows(const Prolongator& prolongator) {
  // Each block of fine rows counts its entries, and then fills its own stretch of every coarse row.
  const auto fine_rows = static_cast<Index>(prolongator.rows.size());
  const Index coarse_rows = prolongator.columns.size();
  const Index blocks = std::min(thread_count(), 8);
  std::vector<Buffer<Index>> next(blocks, Buffer<Index>(coarse_rows, 0));
  const auto for_each_entry = [&](const auto& visit) {
    const auto visit_block = [&](Index block) {
      const Index size = divide_up(fine_rows, blocks);
      for (Index row = block * size; row < std::min(fine_rows, (block + 1) * size); ++row) {
        const auto& [columns, weights] = prolongator.rows[row];
        for (int k = 0; k < Prolongator::width && weights[k] > 0; ++k)
          visit(next[block][columns[k]], row, columns[k], weights[k]);
      }
    };
    parallel_for(blocks, visit_block, 1);
  };
  for_each_entry([](Index& count, Index, Index, double) { ++count; });
  Csr matrix = rows_of_length(coarse_rows, [&](Index coarse) {
    Index length = 0;
    for (auto& block : next) {
      const Index count = std::exchange(block[coarse], length);
      length += count;
    }
    return length;
  });
  for_each_entry([&](Index& position, Index row, Index coarse, double weight) {
    const Offset entry = matrix.offsets[coarse] + position++;
    matrix.columns[entry] = row;
    matrix.values[entry] = weight;
  });
  return matrix;
}

}  // namespace thalweg
