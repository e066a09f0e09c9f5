// Halo channels on messages.
#pragma once

#include "comm/transports/channel.hpp"

namespace thalweg {

/// Persistent requests, with receives posted before packing.
std::unique_ptr<Channel> make_persistent_channel(const Communicator& ranks, std::span<const HaloPlan::Message> sends,
                                                 std::span<const HaloPlan::Message> receives,
                                                 const ChannelBuffers& buffers);

/// One non-blocking neighbourhood collective.
std::unique_ptr<Channel> make_neighbourhood_channel(const HaloPlan& plan, const ChannelBuffers& buffers);

}  // namespace thalweg
