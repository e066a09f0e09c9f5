#include "comm/transports/two_sided.hpp"

#include "comm/owned_comm.hpp"

namespace thalweg {
namespace {

class PersistentChannel final : public Channel {
 public:
  PersistentChannel(const Communicator& ranks, std::span<const HaloPlan::Message> sends,
                    std::span<const HaloPlan::Message> receives, const ChannelBuffers& buffers)
      : incoming_(buffers.incoming),
        receives_(static_cast<int>(receives.size())),
        sends_(static_cast<int>(sends.size())) {
    constexpr int tag = 2;
    for (const auto& message : receives)
      MPI_Recv_init(buffers.incoming + buffers.start_of(message), buffers.bytes_of(message), MPI_BYTE, message.rank,
                    tag, ranks.handle(), &requests_.emplace_back());
    for (const auto& message : sends)
      MPI_Send_init(buffers.outgoing + buffers.start_of(message), buffers.bytes_of(message), MPI_BYTE, message.rank,
                    tag, ranks.handle(), &requests_.emplace_back());
  }
  ~PersistentChannel() override {
    if (!mpi_is_running()) return;
    for (MPI_Request& request : requests_) MPI_Request_free(&request);
  }

  void expect() override {
    if (receives_ > 0) MPI_Startall(receives_, requests_.data());
  }
  void send() override {
    if (sends_ > 0) MPI_Startall(sends_, requests_.data() + receives_);
  }
  [[nodiscard]] const std::byte* receive() override {
    if (!requests_.empty()) MPI_Waitall(receives_ + sends_, requests_.data(), MPI_STATUSES_IGNORE);
    return incoming_;
  }

 private:
  const std::byte* incoming_;
  int receives_, sends_;
  std::vector<MPI_Request> requests_;
};

class NeighbourhoodChannel final : public Channel {
 public:
  NeighbourhoodChannel(const HaloPlan& plan, const ChannelBuffers& buffers)
      : buffers_(buffers), out_(plan.sends(), buffers), in_(plan.receives(), buffers) {
    MPI_Dist_graph_create_adjacent(plan.ranks().handle(), in_.count, in_.ranks.data(), in_.bytes.data(), out_.count,
                                   out_.ranks.data(), out_.bytes.data(), MPI_INFO_NULL, 0, graph_.address());
  }

  void expect() override {}
  void send() override {
    MPI_Ineighbor_alltoallv(buffers_.outgoing, out_.bytes.data(), out_.starts.data(), MPI_BYTE, buffers_.incoming,
                            in_.bytes.data(), in_.starts.data(), MPI_BYTE, graph_, &request_);
  }
  [[nodiscard]] const std::byte* receive() override {
    MPI_Wait(&request_, MPI_STATUS_IGNORE);
    return buffers_.incoming;
  }

 private:
  /// Each list has a spare entry, since MPI libraries refuse null even for no neighbours.
  struct Side {
    Side(const std::vector<HaloPlan::Message>& messages, const ChannelBuffers& buffers)
        : count(static_cast<int>(messages.size())), ranks(count + 1), bytes(count + 1), starts(count + 1) {
      for (int k = 0; k < count; ++k) {
        ranks[k] = messages[k].rank;
        bytes[k] = buffers.bytes_of(messages[k]);
        starts[k] = narrow<int>(buffers.start_of(messages[k]));
      }
    }
    int count;
    std::vector<int> ranks, bytes, starts;
  };

  ChannelBuffers buffers_;
  Side out_, in_;
  OwnedComm graph_;
  MPI_Request request_ = MPI_REQUEST_NULL;
};

}  // namespace

std::unique_ptr<Channel> make_persistent_channel(const Communicator& ranks, std::span<const HaloPlan::Message> sends,
                                                 std::span<const HaloPlan::Message> receives,
                                                 const ChannelBuffers& buffers) {
  return std::make_unique<PersistentChannel>(ranks, sends, receives, buffers);
}

std::unique_ptr<Channel> make_neighbourhood_channel(const HaloPlan& plan, const ChannelBuffers& buffers) {
  return std::make_unique<NeighbourhoodChannel>(plan, buffers);
}

}  // namespace thalweg
