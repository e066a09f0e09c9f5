// Which rank owns which rows, when each owns one consecutive range.
#pragma once

#include <algorithm>
#include <numeric>

#include "comm/communicator.hpp"

namespace thalweg {

class Ownership {
 public:
  Ownership() = default;
  /// Collective: each rank says how many rows it owns.
  Ownership(const Communicator& ranks, Index owned) : rank_(ranks.rank()) {
    const auto counts = ranks.all_gather<GlobalIndex>(owned);
    starts_.resize(counts.size() + 1);
    std::partial_sum(counts.begin(), counts.end(), starts_.begin() + 1);
  }
  /// Collective: shares of `total` rows that differ by at most one.
  static Ownership even(const Communicator& ranks, GlobalIndex total) {
    return {ranks, narrow<Index>(total / ranks.size() + (ranks.rank() < total % ranks.size() ? 1 : 0))};
  }

  [[nodiscard]] GlobalIndex total() const { return starts_.back(); }
  [[nodiscard]] GlobalIndex first(int rank) const { return starts_[rank]; }
  [[nodiscard]] GlobalIndex first() const { return first(rank_); }
  [[nodiscard]] Index count(int rank) const { return static_cast<Index>(starts_[rank + 1] - starts_[rank]); }
  [[nodiscard]] Index count() const { return count(rank_); }
  [[nodiscard]] bool owns(GlobalIndex row) const { return row >= first() && row < starts_[rank_ + 1]; }
  [[nodiscard]] int owner(GlobalIndex row) const {
    return static_cast<int>(std::upper_bound(starts_.begin(), starts_.end(), row) - starts_.begin()) - 1;
  }

 private:
  std::vector<GlobalIndex> starts_ = {0, 0};
  int rank_ = 0;
};

}  // namespace thalweg
