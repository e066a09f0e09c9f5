#include "comm/transports/channel.hpp"

#include "comm/transports/epochs.hpp"
#include "comm/transports/notified.hpp"
#include "comm/transports/two_sided.hpp"

namespace thalweg {

std::unique_ptr<Channel> make_channel(HaloTransport transport, const HaloPlan& plan, const ChannelBuffers& buffers) {
  switch (transport) {
    case HaloTransport::neighbourhood:
      return make_neighbourhood_channel(plan, buffers);
    case HaloTransport::fence:
      return make_fence_channel(plan, buffers);
    case HaloTransport::pscw:
      return make_pscw_channel(plan, buffers);
    case HaloTransport::notify:
      return make_notify_channel(plan, buffers);
    case HaloTransport::shared:
      return make_shared_channel(plan, buffers);
    case HaloTransport::persistent:
      break;
  }
  return make_persistent_channel(plan.ranks(), plan.sends(), plan.receives(), buffers);
}

}  // namespace thalweg
