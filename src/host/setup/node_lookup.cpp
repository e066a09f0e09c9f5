#include "host/setup/node_lookup.hpp"

namespace thalweg {

NodeLookup::NodeLookup(const MeshSlice& mesh, std::span<const Elements> elements, std::span<const Corner> more)
    : first_(mesh.nodes.first()), owned_(mesh.nodes.count()) {
  const auto collect = [&](std::span<const Corner> corners) {
    if (mesh.nodes.count() == mesh.nodes.total()) return;
    for (const Corner corner : corners)
      if (!mesh.nodes.owns(node_in(corner))) others_.insert(node_in(corner));
  };
  for (const Elements& block : elements) collect(block.corners);
  collect(more);
  Buffer<GlobalIndex> ascending = others_.keys();
  std::ranges::sort(ascending);
  places_.resize(ascending.size());
  for (std::size_t k = 0; k < ascending.size(); ++k) places_[others_.find(ascending[k])] = narrow<Index>(owned_ + k);
  plan_ = HaloPlan(mesh.ranks, mesh.nodes, std::move(ascending));
}

}  // namespace thalweg
