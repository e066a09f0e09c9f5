#include "host/setup/node_lookup.hpp"

namespace thalweg {

NodeLookup::NodeLookup(const MeshSlice& mesh, std::span<const Elements> elements, std::span<const Corner> more)
    : first_(mesh.nodes.first()), owned_(mesh.nodes.count()) {
  std::vector<std::span<const Corner>> lists = {more};
  for (const Elements& block : elements) lists.emplace_back(block.corners);
  GlobalIndex mentions = 0;
  for (const auto list : lists) mentions += std::ssize(list);
  Buffer<GlobalIndex> others;
  if (mesh.nodes.count() < mesh.nodes.total())
    others = mesh.nodes.total() <= mentions ? number_in_table(mesh.nodes, lists) : number_by_hash(mesh.nodes, lists);
  plan_ = HaloPlan(mesh.ranks, mesh.nodes, std::move(others));
}

Buffer<GlobalIndex> NodeLookup::number_in_table(const Ownership& nodes,
                                                std::span<const std::span<const Corner>> lists) {
  table_.assign(nodes.total(), -1);
  for (const auto list : lists)
    for (const Corner corner : list) table_[node_in(corner)] = 0;
  Buffer<GlobalIndex> ascending;
  for (GlobalIndex node = 0; node < nodes.total(); ++node) {
    if (nodes.owns(node)) {
      table_[node] = static_cast<Index>(node - first_);
    } else if (table_[node] == 0) {
      table_[node] = narrow<Index>(owned_ + ascending.size());
      ascending.push_back(node);
    }
  }
  return ascending;
}

Buffer<GlobalIndex> NodeLookup::number_by_hash(const Ownership& nodes, std::span<const std::span<const Corner>> lists) {
  for (const auto list : lists)
    for (const Corner corner : list)
      if (!nodes.owns(node_in(corner))) others_.insert(node_in(corner));
  Buffer<GlobalIndex> ascending = others_.keys();
  std::ranges::sort(ascending);
  places_.resize(ascending.size());
  for (std::size_t k = 0; k < ascending.size(); ++k) places_[others_.find(ascending[k])] = narrow<Index>(owned_ + k);
  return ascending;
}

}  // namespace thalweg
