// Halo channels that put rows into the receiver's window during an MPI access epoch.
#pragma once

#include "comm/transports/channel.hpp"

namespace thalweg {

/// All ranks open and close the epoch together.
std::unique_ptr<Channel> make_fence_channel(const HaloPlan& plan, const ChannelBuffers& buffers);
/// Post, start, complete, wait: only neighbours wait for each other.
std::unique_ptr<Channel> make_pscw_channel(const HaloPlan& plan, const ChannelBuffers& buffers);

}  // namespace thalweg
