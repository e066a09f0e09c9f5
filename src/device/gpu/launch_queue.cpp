#include "device/gpu/launch_queue.hpp"

#include <utility>

namespace thalweg {
namespace {

constexpr std::size_t shortest_graph = 3;
constexpr std::size_t longest_graph = 128;
constexpr std::size_t most_chains = 1024;
/// Building a graph costs some tens of launches, so chains of the set-up must not get one.
constexpr int sightings_before_graph = 3;

}  // namespace

void LaunchQueue::push(KernelLaunch launch) {
  held_.push_back(std::move(launch));
  if (!use_graphs_ || held_.size() == longest_graph) flush();
}

LaunchQueue::Chain* LaunchQueue::recurring(std::span<const KernelLaunch> launches) {
  if (launches.size() < shortest_graph) return nullptr;
  Shape shape;
  shape.reserve(launches.size());
  for (const KernelLaunch& launch : launches) shape.emplace_back(launch.code, launch.blocks);
  if (chains_.size() == most_chains) chains_.clear();
  Chain& chain = chains_[std::move(shape)];
  return chain.graph || ++chain.sightings >= sightings_before_graph ? &chain : nullptr;
}

void LaunchQueue::flush() {
  std::vector<KernelLaunch> launches = std::exchange(held_, {});
  Chain* const chain = recurring(launches);
  if (chain == nullptr) {
    for (const KernelLaunch& launch : launches) runtime_.launch(Stream::compute, launch);
    submissions_ += std::ssize(launches);
    return;
  }
  if (!chain->graph) chain->graph = runtime_.make_graph(launches);
  for (std::size_t k = 0; k < chain->launches.size(); ++k)
    if (launches[k] != chain->launches[k]) chain->graph->update(k, launches[k]);
  chain->launches = std::move(launches);
  chain->graph->replay();
  ++submissions_;
}

}  // namespace thalweg
