// The ranks of a communicator that share memory, and reductions that cross the network once for each node.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "comm/owned_comm.hpp"
#include "comm/shared_memory.hpp"

namespace thalweg {

class NodeGroup {
 public:
  /// Collective. A positive `most_ranks` cuts each node into groups of that many.
  NodeGroup(MPI_Comm ranks, int most_ranks);

  [[nodiscard]] MPI_Comm handle() const { return node_; }
  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] bool leads() const { return position_ == 0; }
  /// Where a rank of the whole communicator stands in this group.
  [[nodiscard]] std::optional<int> position_of(int rank) const;

  /// The leader combines its node's items in rank order, then with the other leaders', calls `then` and shares out.
  void reduce(std::span<std::byte> items, int count, MPI_Datatype type, MPI_Op operation,
              const std::function<void()>& then);

 private:
  void make_room(std::size_t bytes);
  /// A rank's part of the memory is the last round that it has posted, then its items.
  void post(std::span<const std::byte> items);
  [[nodiscard]] const std::byte* posted_by(int position) const;

  OwnedComm node_, leaders_;
  std::vector<int> members_;
  int position_ = 0;
  bool is_only_node_ = false;
  std::unique_ptr<SharedMemory> memory_;
  std::size_t room_ = 0;
  Offset round_ = 0;
};

}  // namespace thalweg
