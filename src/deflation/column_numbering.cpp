#include "deflation/column_numbering.hpp"

namespace thalweg {

Index ColumnNumbering::local(GlobalIndex column) {
  if (ownership_.owns(column)) return static_cast<Index>(column - ownership_.first());
  const auto [place, is_new] = numbers_.try_emplace(column, size());
  if (is_new) others_.push_back(column);
  return place->second;
}

HaloPlan ColumnNumbering::make_plan(const Communicator& ranks, std::span<Index> columns) const {
  const Index first_other = owned();
  std::vector<Index*> uses;
  if (!others_.empty())
    for (Index& column : columns)
      if (column >= first_other) uses.push_back(&column);
  std::vector<bool> used(others_.size());
  for (const Index* column : uses) used[*column - first_other] = true;
  Buffer<GlobalIndex> ghosts;
  for (std::size_t k = 0; k < others_.size(); ++k)
    if (used[k]) ghosts.push_back(others_[k]);
  std::ranges::sort(ghosts);
  HaloPlan plan(ranks, ownership_, std::move(ghosts));
  for (Index* column : uses) *column = plan.to_local(others_[*column - first_other]);
  return plan;
}

}  // namespace thalweg
