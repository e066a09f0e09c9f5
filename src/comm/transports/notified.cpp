#include "comm/transports/notified.hpp"

#include <array>
#include <cstring>

#include "comm/node_group.hpp"
#include "comm/transports/two_sided.hpp"
#include "comm/transports/window.hpp"

namespace thalweg {
namespace {

/// One mailbox on each rank, in an MPI window. Places are bytes from its start.
class WindowMailboxes {
 public:
  WindowMailboxes(const Communicator& ranks, std::size_t bytes) : window_(ranks, bytes) {
    MPI_Win_lock_all(MPI_MODE_NOCHECK, window_);
  }
  ~WindowMailboxes() {
    if (Window::can_wait_for_others()) MPI_Win_unlock_all(window_);
  }
  WindowMailboxes(const WindowMailboxes&) = delete;
  WindowMailboxes& operator=(const WindowMailboxes&) = delete;

  [[nodiscard]] static bool reaches(int /*rank*/) { return true; }
  [[nodiscard]] std::byte* own() const { return window_.memory(); }
  void write(int rank, std::size_t at, const std::byte* from, int bytes) const { window_.put(rank, at, from, bytes); }
  /// Takes effect after what was written.
  void raise(int rank, std::size_t at, Offset count) const {
    MPI_Win_flush(rank, window_);
    MPI_Accumulate(&count, 1, MPI_INT64_T, rank, static_cast<MPI_Aint>(at), 1, MPI_INT64_T, MPI_REPLACE, window_);
    MPI_Win_flush(rank, window_);
  }
  [[nodiscard]] Offset count(int rank, std::size_t at) const {
    Offset count = 0;
    MPI_Fetch_and_op(nullptr, &count, MPI_INT64_T, rank, static_cast<MPI_Aint>(at), MPI_NO_OP, window_);
    MPI_Win_flush(rank, window_);
    MPI_Win_sync(window_);
    return count;
  }
  template <class Condition>
  static void wait(MPI_Comm ranks, const Condition& holds) {
    while (!holds()) give_way(ranks);
  }

 private:
  Window window_;
};

/// The same in memory that the ranks of a node share.
class SharedMailboxes {
 public:
  SharedMailboxes(const Communicator& ranks, std::size_t bytes)
      : node_(ranks.node_group()), memory_(node_.handle(), bytes), own_(of(ranks.rank())) {}

  [[nodiscard]] bool reaches(int rank) const { return node_.position_of(rank).has_value(); }
  [[nodiscard]] std::byte* own() const { return own_; }
  void write(int rank, std::size_t at, const std::byte* from, int bytes) const {
    std::memcpy(of(rank) + at, from, bytes);
  }
  void raise(int rank, std::size_t at, Offset count) const {
    counter_at(of(rank) + at).store(count, std::memory_order_release);
  }
  [[nodiscard]] Offset count(int rank, std::size_t at) const {
    return counter_at(of(rank) + at).load(std::memory_order_acquire);
  }
  template <class Condition>
  static void wait(MPI_Comm ranks, const Condition& holds) {
    wait_until(ranks, holds);
  }

 private:
  [[nodiscard]] std::byte* of(int rank) const { return memory_.part(node_.position_of(rank).value_or(0)); }

  const NodeGroup& node_;
  SharedMemory memory_;
  std::byte* own_;
};

/// A mailbox holds the round that its owner has reached, the last round from each sender, and two sets of ghosts.
/// Rounds use the sets in turn, so that a sender may run one round ahead.
template <class Mailboxes>
class NotifiedChannel final : public Channel {
 public:
  NotifiedChannel(const HaloPlan& plan, const ChannelBuffers& buffers)
      : plan_(plan), buffers_(buffers), mailboxes_(plan.ranks(), ghosts_at(2)) {
    const auto landings = answers_of_receivers(plan, [&](std::size_t k) {
      const std::size_t start = buffers.start_of(plan.receives()[k]);
      return Landing{counter_of_sender(k), {ghosts_at(0) + start, ghosts_at(1) + start}};
    });
    std::vector<HaloPlan::Message> far_sends, far_receives;
    for (std::size_t k = 0; k < plan.sends().size(); ++k) {
      const auto& message = plan.sends()[k];
      const bool answers = std::ranges::binary_search(plan.receives(), message.rank, {}, &HaloPlan::Message::rank);
      mailboxes_.reaches(message.rank) ? targets_.push_back({message, landings[k], answers})
                                       : far_sends.push_back(message);
    }
    for (std::size_t k = 0; k < plan.receives().size(); ++k) {
      const auto& message = plan.receives()[k];
      mailboxes_.reaches(message.rank) ? counters_.push_back(counter_of_sender(k)) : far_receives.push_back(message);
    }
    for (const int set : {0, 1})
      far_[set] = make_persistent_channel(plan.ranks(), far_sends, far_receives,
                                          {buffers.row_bytes, buffers.outgoing, mailboxes_.own() + ghosts_at(set)});
  }

  void expect() override {
    mailboxes_.raise(plan_.ranks().rank(), reached_counter, ++round_);
    far_[round_ % 2]->expect();
  }

  void send() override {
    far_[round_ % 2]->send();
    for (const auto& [message, landing, answers] : targets_) {
      // A neighbour whose last round has come here is done with the round before it.
      if (!answers) wait_for(message.rank, reached_counter, round_ - 1);
      mailboxes_.write(message.rank, landing.rows[round_ % 2], buffers_.outgoing + buffers_.start_of(message),
                       buffers_.bytes_of(message));
      mailboxes_.raise(message.rank, landing.counter, round_);
    }
  }

  [[nodiscard]] const std::byte* receive() override {
    const std::byte* const ghosts = far_[round_ % 2]->receive();
    for (const std::size_t counter : counters_) wait_for(plan_.ranks().rank(), counter, round_);
    return ghosts;
  }

 private:
  struct Landing {
    std::size_t counter;
    std::array<std::size_t, 2> rows;
  };
  struct Target {
    HaloPlan::Message message;
    Landing landing;
    bool answers;  ///< It sends to this rank too.
  };

  static constexpr std::size_t reached_counter = 0;
  static std::size_t counter_of_sender(std::size_t k) { return (k + 1) * counter_spacing; }
  [[nodiscard]] std::size_t ghosts_at(int set) const {
    const std::size_t set_bytes =
        divide_up(plan_.ghosts().size() * buffers_.row_bytes, counter_spacing) * counter_spacing;
    return counter_of_sender(plan_.receives().size()) + set * set_bytes;
  }

  void wait_for(int rank, std::size_t counter, Offset round) const {
    Mailboxes::wait(plan_.ranks().handle(), [&] { return mailboxes_.count(rank, counter) >= round; });
  }

  const HaloPlan& plan_;
  ChannelBuffers buffers_;
  Mailboxes mailboxes_;
  std::vector<Target> targets_;
  std::vector<std::size_t> counters_;
  std::array<std::unique_ptr<Channel>, 2> far_;
  Offset round_ = 0;
};

}  // namespace

std::unique_ptr<Channel> make_notify_channel(const HaloPlan& plan, const ChannelBuffers& buffers) {
  return std::make_unique<NotifiedChannel<WindowMailboxes>>(plan, buffers);
}

std::unique_ptr<Channel> make_shared_channel(const HaloPlan& plan, const ChannelBuffers& buffers) {
  if (!plan.ranks().any(plan.ranks().node_group().size() > 1))
    return make_persistent_channel(plan.ranks(), plan.sends(), plan.receives(), buffers);
  return std::make_unique<NotifiedChannel<SharedMailboxes>>(plan, buffers);
}

}  // namespace thalweg
