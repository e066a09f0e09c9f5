#include "comm/node_group.hpp"

#include <algorithm>

namespace thalweg {
namespace {

/// A few numbers share the cache line of their counter.
constexpr std::size_t items_start = sizeof(Offset);

}  // namespace

NodeGroup::NodeGroup(MPI_Comm ranks, int most_ranks) {
  int rank = 0, all = 0, own = 0;
  MPI_Comm_rank(ranks, &rank);
  MPI_Comm_size(ranks, &all);
  OwnedComm whole_node;
  MPI_Comm_split_type(ranks, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, whole_node.address());
  MPI_Comm_rank(whole_node, &position_);
  MPI_Comm_split(whole_node, most_ranks > 0 ? position_ / most_ranks : 0, rank, node_.address());
  MPI_Comm_rank(node_, &position_);
  MPI_Comm_size(node_, &own);
  members_.resize(own);
  MPI_Allgather(&rank, 1, MPI_INT, members_.data(), 1, MPI_INT, node_);
  is_only_node_ = own == all;
  if (!is_only_node_) MPI_Comm_split(ranks, leads() ? 0 : MPI_UNDEFINED, rank, leaders_.address());
}

std::optional<int> NodeGroup::position_of(int rank) const {
  const auto member = std::ranges::lower_bound(members_, rank);
  if (member == members_.end() || *member != rank) return {};
  return static_cast<int>(member - members_.begin());
}

void NodeGroup::make_room(std::size_t bytes) {
  if (memory_ && bytes <= room_) return;
  room_ = std::max<std::size_t>(2 * bytes, 4096);
  memory_ = std::make_unique<SharedMemory>(node_, items_start + room_);
}

void NodeGroup::post(std::span<const std::byte> items) {
  std::ranges::copy(items, memory_->part(position_) + items_start);
  counter_at(memory_->part(position_)).store(round_, std::memory_order_release);
}

const std::byte* NodeGroup::posted_by(int position) const {
  std::byte* const part = memory_->part(position);
  wait_until(node_, [&] { return counter_at(part).load(std::memory_order_acquire) == round_; });
  return part + items_start;
}

// One buffer a rank is enough: nobody posts a round before having read what the other side posted last.
void NodeGroup::reduce(std::span<std::byte> items, int count, MPI_Datatype type, MPI_Op operation,
                       const std::function<void()>& then) {
  if (size() > 1) make_room(items.size());
  ++round_;
  if (!leads()) {
    post(items);
    std::copy_n(posted_by(0), items.size(), items.data());
    return;
  }
  for (int member = 1; member < size(); ++member)
    MPI_Reduce_local(posted_by(member), items.data(), count, type, operation);
  if (!is_only_node_) MPI_Allreduce(MPI_IN_PLACE, items.data(), count, type, operation, leaders_);
  if (then) then();
  if (size() > 1) post(items);
}

}  // namespace thalweg
