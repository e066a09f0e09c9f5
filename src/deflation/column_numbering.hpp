// Gives local numbers to global columns as they turn up.
#pragma once

#include <unordered_map>

#include "comm/halo_plan.hpp"

namespace thalweg {

/// Owned columns come first, then the others in order of appearance.
class ColumnNumbering {
 public:
  explicit ColumnNumbering(Ownership ownership) : ownership_(std::move(ownership)) {}

  Index local(GlobalIndex column);
  [[nodiscard]] GlobalIndex global(Index column) const {
    return column < owned() ? ownership_.first() + column : others_[column - owned()];
  }
  [[nodiscard]] const Ownership& ownership() const { return ownership_; }
  [[nodiscard]] Index owned() const { return ownership_.count(); }
  [[nodiscard]] Index size() const { return owned() + static_cast<Index>(others_.size()); }

  /// A plan whose ghosts are just those in `columns`, which it renumbers to match. Collective.
  [[nodiscard]] HaloPlan make_plan(const Communicator& ranks, std::span<Index> columns) const;

 private:
  Ownership ownership_;
  Buffer<GlobalIndex> others_;
  std::unordered_map<GlobalIndex, Index> numbers_;
};

}  // namespace thalweg
