// Holds launches back until something depends on them, and replays a chain that recurs as one graph.
//
// The chain's arguments are compared with the graph's each time, so a caller has nothing to declare or invalidate.
#pragma once

#include <map>
#include <utility>

#include "device/gpu/runtime.hpp"

namespace thalweg {

class LaunchQueue {
 public:
  LaunchQueue(GpuRuntime& runtime, bool use_graphs) : runtime_(runtime), use_graphs_(use_graphs) {}

  void push(KernelLaunch launch);
  /// Hands what is held to the compute stream.
  void flush();

  /// Single launches and graph replays since the last call.
  Offset take_submissions() { return std::exchange(submissions_, 0); }

 private:
  /// The kernels of a chain and the size of each grid.
  using Shape = std::vector<std::pair<const KernelCode*, int>>;
  struct Chain {
    int sightings = 0;
    std::unique_ptr<GpuGraph> graph;
    std::vector<KernelLaunch> launches;  ///< What the graph holds.
  };

  [[nodiscard]] Chain* recurring(std::span<const KernelLaunch> launches);

  GpuRuntime& runtime_;
  bool use_graphs_;
  std::vector<KernelLaunch> held_;
  std::map<Shape, Chain> chains_;
  Offset submissions_ = 0;
};

}  // namespace thalweg
