// Gives each rank its device, and says who got what.
#pragma once

#include <string_view>

#include "comm/communicator.hpp"
#include "device/executor.hpp"

namespace thalweg {

/// Collective: make_executor() by this rank's place in its node. All ranks get the same back end.
/// Other communicators may share the node, so that place is the launcher's, unless the launcher's places do not tell
/// these ranks apart, or are the first ones.
std::unique_ptr<Executor> make_executor_on(const Communicator& ranks, std::string_view device);

/// Collective: the map of ranks, cores and devices, and how halos travel.
std::string describe_placement(const Communicator& ranks, const Executor& executor);

}  // namespace thalweg
