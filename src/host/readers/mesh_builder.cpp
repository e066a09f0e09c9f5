#include "host/readers/mesh_builder.hpp"

#include <locale>

#include "core/threads.hpp"

namespace thalweg {
namespace {

bool is_utf8(std::string_view text) {
  const std::u8string units(text.begin(), text.end());
  std::mbstate_t state{};
  const auto& decoder = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  return decoder.length(state, units.data(), units.data() + units.size(), units.size()) == std::ssize(units);
}

}  // namespace

GlobalIndex MeshBuilder::boundary(std::string_view name) {
  constexpr std::size_t longest_name = 256;
  if (const auto known = labels_.find(name); known != labels_.end()) return known->second;
  if (labels_.size() == most_boundaries) refuse("{}: there are more than {} boundaries", mesh.source, most_boundaries);
  if (name.empty() || name.size() > longest_name || std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
    refuse("{}: the name of boundary {} is empty, longer than {} bytes or holds a control character", mesh.source,
           labels_.size() + 1, longest_name);
  if (!is_utf8(name))
    refuse("{}: the name of boundary {} is not in UTF-8; save the file in that encoding", mesh.source,
           labels_.size() + 1);
  mesh.boundary_names.emplace_back(name);
  return labels_.emplace(name, std::ssize(labels_)).first->second;
}

int MeshBuilder::top_dimension() const {
  int dimension = 0;
  for (const Elements& block : mesh.elements)
    if (block.size() > 0) dimension = topology(block.shape).dimension;
  return dimension;
}

void MeshBuilder::sort_nodes() {
  if (!std::ranges::is_sorted(node_tags)) {
    std::vector<std::pair<GlobalIndex, Vector>> nodes(node_tags.size());
    for (std::size_t k = 0; k < nodes.size(); ++k) nodes[k] = {node_tags[k], mesh.positions[k]};
    std::ranges::sort(nodes, {}, [](const auto& node) { return node.first; });
    for (std::size_t k = 0; k < nodes.size(); ++k) std::tie(node_tags[k], mesh.positions[k]) = nodes[k];
  }
  if (const auto twice = std::ranges::adjacent_find(node_tags); twice != node_tags.end())
    refuse("{}: node {} is defined twice", mesh.source, *twice);
}

MeshSlice MeshBuilder::finish(GlobalIndex first_tag) {
  mesh.dimension = top_dimension();
  if (mesh.dimension < 2) refuse("{}: the mesh has no two- or three-dimensional cells", mesh.source);
  if (mesh.dimension == 3) mesh[Shape::line] = {Shape::line, {}, {}};
  if (curved) mesh.notes.emplace_back("cells of higher order are taken by their corners");
  mesh.nodes = Ownership(mesh.ranks, narrow<Index>(mesh.positions.size()));

  sort_nodes();
  const std::uint64_t count = mesh.positions.size();
  const std::uint64_t first = node_tags.empty() ? first_tag : node_tags.front();
  const bool gapped = !node_tags.empty() && node_tags.back() - first != count - 1;
  const auto renumber = [&](Buffer<GlobalIndex>& tags, const auto& describe) {
    parallel_for(tags.size(), [&](std::size_t k) {
      const std::uint64_t node =
          gapped ? std::ranges::lower_bound(node_tags, tags[k]) - node_tags.begin() : tags[k] - first;
      if (node >= count || (gapped && node_tags[node] != tags[k]))
        refuse("{}: {} names node {}, which the file does not define", mesh.source, describe(k), tags[k]);
      tags[k] = static_cast<GlobalIndex>(node);
    });
  };
  for (Elements& block : mesh.elements) {
    renumber(block.corners, [&](std::size_t k) {
      const GlobalIndex label = block.labels[k / corner_count(block.shape)];
      return topology(block.shape).dimension == mesh.dimension
                 ? fmt::format("cell {}", label)
                 : fmt::format("a face of '{}'", mesh.boundary_names[label]);
    });
  }
  renumber(mesh.periodic_pairs, [](std::size_t /*k*/) { return "a periodic pair"; });
  return std::move(mesh);
}

}  // namespace thalweg
