#include "comm/transports/epochs.hpp"

#include "comm/transports/window.hpp"

namespace thalweg {
namespace {

class GhostWindow : public Window {
 public:
  GhostWindow(const HaloPlan& plan, const ChannelBuffers& buffers)
      : Window(plan.ranks(), plan.ghosts().size() * buffers.row_bytes),
        sends_(plan.sends()),
        buffers_(buffers),
        landings_(answers_of_receivers(plan, [&](std::size_t k) { return buffers.start_of(plan.receives()[k]); })) {}

  void put_all() const {
    for (std::size_t k = 0; k < sends_.size(); ++k)
      put(sends_[k].rank, landings_[k], buffers_.outgoing + buffers_.start_of(sends_[k]), buffers_.bytes_of(sends_[k]));
  }

 private:
  const std::vector<HaloPlan::Message>& sends_;
  ChannelBuffers buffers_;
  Buffer<std::size_t> landings_;
};

class FenceChannel final : public Channel {
 public:
  FenceChannel(const HaloPlan& plan, const ChannelBuffers& buffers) : window_(plan, buffers) {}

  void expect() override { MPI_Win_fence(MPI_MODE_NOPRECEDE, window_); }
  void send() override { window_.put_all(); }
  [[nodiscard]] const std::byte* receive() override {
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window_);
    return window_.memory();
  }

 private:
  GhostWindow window_;
};

class NeighbourGroup {
 public:
  NeighbourGroup(const Communicator& ranks, const std::vector<HaloPlan::Message>& messages) {
    if (messages.empty()) return;
    std::vector<int> members(messages.size());
    std::ranges::transform(messages, members.begin(), &HaloPlan::Message::rank);
    MPI_Group all{};
    MPI_Comm_group(ranks.handle(), &all);
    MPI_Group_incl(all, static_cast<int>(members.size()), members.data(), &handle_);
    MPI_Group_free(&all);
  }
  ~NeighbourGroup() {
    if (!empty() && mpi_is_running()) MPI_Group_free(&handle_);
  }
  NeighbourGroup(const NeighbourGroup&) = delete;
  NeighbourGroup& operator=(const NeighbourGroup&) = delete;

  [[nodiscard]] bool empty() const { return handle_ == MPI_GROUP_NULL; }
  operator MPI_Group() const { return handle_; }

 private:
  MPI_Group handle_ = MPI_GROUP_NULL;
};

class PscwChannel final : public Channel {
 public:
  PscwChannel(const HaloPlan& plan, const ChannelBuffers& buffers)
      : window_(plan, buffers), senders_(plan.ranks(), plan.receives()), receivers_(plan.ranks(), plan.sends()) {}

  void expect() override {
    if (!senders_.empty()) MPI_Win_post(senders_, 0, window_);
  }
  void send() override {
    if (receivers_.empty()) return;
    MPI_Win_start(receivers_, 0, window_);
    window_.put_all();
    MPI_Win_complete(window_);
  }
  [[nodiscard]] const std::byte* receive() override {
    if (!senders_.empty()) MPI_Win_wait(window_);
    return window_.memory();
  }

 private:
  GhostWindow window_;
  NeighbourGroup senders_, receivers_;
};

}  // namespace

std::unique_ptr<Channel> make_fence_channel(const HaloPlan& plan, const ChannelBuffers& buffers) {
  return std::make_unique<FenceChannel>(plan, buffers);
}

std::unique_ptr<Channel> make_pscw_channel(const HaloPlan& plan, const ChannelBuffers& buffers) {
  return std::make_unique<PscwChannel>(plan, buffers);
}

}  // namespace thalweg
