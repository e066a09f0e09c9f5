#include "io/global_order.hpp"

namespace thalweg {

GlobalOrder::GlobalOrder(const Communicator& ranks, std::span<const GlobalIndex> ids)
    : ranks_(ranks), sent_items_(ids.size()), sent_counts_(ranks.size()) {
  const GlobalIndex largest = ranks.max(ids.empty() ? -1 : *std::max_element(ids.begin(), ids.end()));
  const Ownership ranges = Ownership::even(ranks, largest + 1);
  for (const GlobalIndex id : ids) ++sent_counts_[ranges.owner(id)];
  std::vector<Offset> next(ranks.size());
  std::exclusive_scan(sent_counts_.begin(), sent_counts_.end(), next.begin(), Offset{0});
  for (Index item = 0; item < narrow<Index>(ids.size()); ++item) sent_items_[next[ranges.owner(ids[item])]++] = item;

  const auto received = ranks.route(ids, [&](std::size_t item) { return ranges.owner(ids[item]); });
  received_counts_ = received.counts;
  std::vector<Index> named_before(ranges.count() + 1);
  for (const GlobalIndex id : received.items) named_before[id - ranges.first() + 1] = 1;
  std::partial_sum(named_before.begin(), named_before.end(), named_before.begin());
  received_rows_.reserve(received.items.size());
  for (const GlobalIndex id : received.items) received_rows_.push_back(named_before[id - ranges.first()]);
  slices_ = Ownership(ranks, named_before.back());
}

Buffer<GlobalIndex> GlobalOrder::rows() const {
  Buffer<GlobalIndex> slice(slices_.count());
  std::iota(slice.begin(), slice.end(), slices_.first());
  return from_slice<GlobalIndex>(slice);
}

}  // namespace thalweg
