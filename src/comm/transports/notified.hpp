// Halo channels in which a sender writes into the receiver's memory and then raises a counter there,
// as GASPI's write with notification does.
#pragma once

#include "comm/transports/channel.hpp"

namespace thalweg {

/// Through an MPI-3 window under a passive lock.
std::unique_ptr<Channel> make_notify_channel(const HaloPlan& plan, const ChannelBuffers& buffers);
/// Through shared memory within a node, and by persistent messages between nodes.
std::unique_ptr<Channel> make_shared_channel(const HaloPlan& plan, const ChannelBuffers& buffers);

}  // namespace thalweg
