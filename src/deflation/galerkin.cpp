#include "deflation/galerkin.hpp"

#include "core/row_builder.hpp"

namespace thalweg {
namespace {

/// Sums a sparse row in a dense array.
class SparseRow {
 public:
  explicit SparseRow(Index columns) : sums_(columns + 1, 0), present_(columns + 1, 0), columns_(columns + 2) {}

  /// Calls fill(add), where add(column, value) adds to the row without a branch.
  template <class Fill>
  void gather(const Fill& fill) {
    Index count = count_;
    fill([&count, sums = sums_.data(), present = present_.data(), columns = columns_.data()](Index column,
                                                                                             double value) {
      sums[column] += value;
      columns[count] = column;
      count += 1 - std::exchange(present[column], 1);
    });
    count_ = count;
  }

  /// Quicker than gather() where nearly every column is present already.
  void add(Index column, double value) {
    if (present_[column] == 0) [[unlikely]] {
      present_[column] = 1;
      columns_[count_++] = column;
    }
    sums_[column] += value;
  }

  [[nodiscard]] std::span<const Index> columns() const { return std::span(columns_).first(count_); }

  /// Calls take(column, sum) in order of first appearance, and leaves the row empty.
  template <class Take>
  void drain(const Take& take) {
    for (const Index column : std::span(columns_).first(std::exchange(count_, 0))) {
      present_[column] = 0;
      take(column, std::exchange(sums_[column], 0));
    }
  }

 private:
  Buffer<double> sums_;
  Buffer<std::uint16_t> present_;
  Buffer<Index> columns_;
  Index count_ = 0;
};

/// One thread's work space for rows of the product. Only owned fine rows contribute.
class RowProduct {
 public:
  RowProduct(const PairMatrix& fine, const Prolongator& prolongator, const Csr& restriction, Index coarse_columns)
      : fine_(fine),
        prolongator_(prolongator),
        restriction_(restriction),
        left_(fine.plan.with_ghosts()),
        result_(coarse_columns) {}

  SparseRow& operator()(Index coarse) {
    constexpr double unit = 1.0 / fixed_point_one / fixed_point_one;
    const Offset* offsets = fine_.weights.offsets.data();
    const Index* columns = fine_.weights.columns.data();
    const double* weights = fine_.weights.values.data();
    left_.gather([&](const auto& add) {
      for (Offset k = restriction_.offsets[coarse]; k < restriction_.offsets[coarse + 1]; ++k) {
        prefetch_fine_rows(k);
        const Index row = restriction_.columns[k];
        if (row >= fine_.rows()) break;
        const double share = unit * restriction_.values[k];
        add(row, share * fine_.diagonal[row]);
        for (Offset entry = offsets[row]; entry < offsets[row + 1]; ++entry)
          add(columns[entry], -share * weights[entry]);
      }
    });
    for (const Index row : left_.columns()) __builtin_prefetch(&prolongator_.rows[row]);
    left_.drain([&](Index row, double value) {
      const auto interpolation = prolongator_.rows[row];
      for (int k = 0; k < Prolongator::width; ++k)
        result_.add(interpolation.columns[k], value * interpolation.weights[k]);
    });
    return result_;
  }

 private:
  /// The fine rows of an aggregate lie far apart, and waiting for them would take half of the time.
  void prefetch_fine_rows(Offset position) const {
    constexpr Offset ahead = 12;
    if (position + 2 * ahead >= restriction_.entries()) return;
    const Csr& weights = fine_.weights;
    const auto row_at = [&](Offset k) { return std::min(restriction_.columns[k], fine_.rows()); };
    __builtin_prefetch(weights.offsets.data() + row_at(position + 2 * ahead));
    __builtin_prefetch(fine_.diagonal.data() + row_at(position + 2 * ahead));
    const Offset start = weights.offsets[row_at(position + ahead)];
    for (const Offset entry : {start, start + 14}) __builtin_prefetch(weights.columns.data() + entry);
    for (const Offset entry : {start, start + 7, start + 14}) __builtin_prefetch(weights.values.data() + entry);
  }

  const PairMatrix& fine_;
  const Prolongator& prolongator_;
  const Csr& restriction_;
  SparseRow left_, result_;
};

struct Contribution {
  GlobalIndex row, column;
  double value;
};

/// What other ranks' fine rows add to our coarse rows, sorted by row and with local numbers.
Buffer<Contribution> exchange_contributions(const PairMatrix& fine, const Prolongator& prolongator,
                                            const Csr& restriction, ColumnNumbering& columns) {
  Buffer<Contribution> outgoing;
  if (columns.size() > columns.owned()) {
    RowProduct product(fine, prolongator, restriction, columns.size());
    for (Index row = columns.owned(); row < columns.size(); ++row)
      product(row).drain([&](Index column, double value) {
        if (value != 0) outgoing.push_back({columns.global(row), columns.global(column), value});
      });
  }
  const auto owner = [&](std::size_t k) { return columns.ownership().owner(outgoing[k].row); };
  auto incoming = fine.plan.ranks().route<Contribution>(outgoing, owner).items;
  for (auto& [row, column, value] : incoming) {
    row = columns.local(row);
    column = columns.local(column);
  }
  std::ranges::stable_sort(incoming, {}, &Contribution::row);
  return incoming;
}

}  // namespace

PairMatrix galerkin_product(const PairMatrix& fine, const Prolongator& prolongator, const Csr& restriction) {
  ColumnNumbering columns = prolongator.columns;
  const auto incoming = exchange_contributions(fine, prolongator, restriction, columns);
  const Index rows = columns.owned();
  PairMatrix coarse{{}, Buffer<double>(rows), Buffer<double>(rows), Buffer<std::uint8_t>(rows)};

  const auto make_filler = [&] {
    return [&, product = RowProduct(fine, prolongator, restriction, columns.size())](Index row,
                                                                                     RowWriter& writer) mutable {
      SparseRow& sums = product(row);
      for (const auto& other : std::ranges::equal_range(incoming, GlobalIndex{row}, {}, &Contribution::row))
        sums.add(static_cast<Index>(other.column), other.value);
      double diagonal = 0, pairs = 0;
      sums.drain([&](Index column, double value) {
        if (column == row) {
          diagonal = value;
        } else if (value != 0) {
          writer.add(column, -value);
          pairs -= value;
        }
      });
      const Index member = restriction.neighbours(row).front();
      coarse.floating[row] = member < fine.rows() && fine.floating[member] != 0;
      coarse.shift[row] = coarse.floating[row] != 0 ? 0 : diagonal - pairs;
      coarse.diagonal[row] = coarse.floating[row] != 0 ? pairs : diagonal;
      if (coarse.diagonal[row] < 0) refuse("the matrix is indefinite: a smooth vector has negative energy");
    };
  };
  fine.plan.ranks().together([&] { coarse.weights = build_rows(rows, make_filler, 64); });
  coarse.plan = columns.make_plan(fine.plan.ranks(), coarse.weights.columns);
  return coarse;
}

}  // namespace thalweg
