// Carries packed halo rows of one size between the ranks of a plan, again and again.
#pragma once

#include "comm/halo_plan.hpp"
#include "comm/options.hpp"

namespace thalweg {

struct ChannelBuffers {
  std::size_t row_bytes;
  const std::byte* outgoing;  ///< In the order of sent_rows().
  std::byte* incoming;        ///< Room for the ghosts, for a channel that has none of its own.

  [[nodiscard]] std::size_t start_of(const HaloPlan::Message& message) const { return message.first * row_bytes; }
  [[nodiscard]] int bytes_of(const HaloPlan::Message& message) const { return narrow<int>(message.count * row_bytes); }
};

/// Every rank calls expect(), send() and receive() in turn, whether or not it has neighbours.
class Channel {
 public:
  Channel() = default;
  virtual ~Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  /// This rank is done with the last ghosts, and ready for the next.
  virtual void expect() = 0;
  virtual void send() = 0;
  /// Waits until the ghosts are here and `outgoing` is free. They stay until the next expect().
  [[nodiscard]] virtual const std::byte* receive() = 0;
};

/// Collective. `plan` and the buffers must outlive the channel. Only `persistent` takes device memory.
std::unique_ptr<Channel> make_channel(HaloTransport transport, const HaloPlan& plan, const ChannelBuffers& buffers);

}  // namespace thalweg
