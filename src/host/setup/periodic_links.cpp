#include "host/setup/periodic_links.hpp"

#include "comm/ask_ranks.hpp"
#include "core/spelling.hpp"
#include "host/geometry.hpp"
#include "host/positions.hpp"
#include "host/setup/node_lookup.hpp"

namespace thalweg {
namespace {

/// As a fraction of the period, the gap that a file's rounded coordinates may leave between partners.
constexpr double periodic_rounding = 2e-5;

/// The lattice steps of an offset, which becomes a period if it is a new direction. Nothing if it does not fit.
std::optional<Corner> shift_along(Lattice& lattice, const Vector& offset) {
  lattice.add(offset);
  const Lattice::Steps steps = lattice.nearest_steps(offset);
  const bool fits = magnitude(lattice.wrap(offset)) < periodic_rounding * magnitude(offset) &&
                    std::ranges::all_of(steps, [](int step) { return std::abs(step) <= 1; });
  return fits ? std::optional(shift_of(steps)) : std::nullopt;
}

struct PlacedNode {
  GlobalIndex node;
  Vector position;
};

/// The nodes of one boundary, each on one rank.
struct BoundaryNodes {
  BoundaryNodes(const MeshSlice& mesh, const std::string& name) {
    const GlobalIndex label = std::ranges::find(mesh.boundary_names, name) - mesh.boundary_names.begin();
    std::vector<Elements> faces(mesh.faces().begin(), mesh.faces().end());
    for (Elements& block : faces) block.remove_if([&](Offset face) { return block.labels[face] != label; });
    const NodeLookup lookup(mesh, faces);
    const Buffer<Vector> positions = lookup.fetch(mesh.positions);
    std::vector<bool> marked(positions.size());
    for (const Index row : lookup.plan().sent_rows()) marked[row] = true;
    for (const Elements& block : faces) {
      for (Offset face = 0; face < block.size(); ++face) {
        Index previous = lookup(block[face].back());
        for (const Corner corner : block[face]) {
          const Index node = lookup(corner);
          marked[node] = true;
          shortest_edge =
              std::min(shortest_edge, magnitude(positions[node] - positions[std::exchange(previous, node)]));
        }
      }
    }
    for (Index k = 0; k < mesh.nodes.count(); ++k) {
      if (!marked[k]) continue;
      nodes.push_back({mesh.nodes.first() + k, positions[k]});
      bounds.include(positions[k]);
    }
    count = mesh.ranks.sum<GlobalIndex>(std::ssize(nodes));
    if (count == 0)
      refuse("{}: the periodic boundary '{}' has no faces; {}", mesh.source, name,
             suggest_name(name, mesh.boundary_names));
    bounds = bounds.over(mesh.ranks);
    shortest_edge = mesh.ranks.min(shortest_edge);
  }

  /// The mean square distance from the centroid along each axis. A rotation keeps their sum.
  [[nodiscard]] Vector spread(const Communicator& ranks) const {
    std::array<double, 6> sums{};
    for (const PlacedNode& placed : nodes) {
      for (int axis = 0; axis < 3; ++axis) {
        const double x = (placed.position[axis] - bounds.low[axis]);
        sums[axis] += x / static_cast<double>(count);
        sums[axis + 3] += x * x / static_cast<double>(count);
      }
    }
    ranks.sum_each<double>(sums);
    return {sums[3] - sums[0] * sums[0], sums[4] - sums[1] * sums[1], sums[5] - sums[2] * sums[2]};
  }

  Buffer<PlacedNode> nodes;
  GlobalIndex count = 0;
  Bounds bounds;
  double shortest_edge = Bounds::far;
};

/// For each node of `from`, the node of `to` within `tolerance` of it after the translation, or -1.
/// Nodes meet on the rank that holds their slice along a direction that no mesh lines follow.
Buffer<GlobalIndex> find_partners(const Communicator& ranks, const BoundaryNodes& from, const BoundaryNodes& to,
                                  const Vector& translation, double tolerance) {
  constexpr Vector across = {0.4203, 0.5568, 0.7164};
  const auto height = [&](const Vector& position) { return dot(position - to.bounds.low, across); };
  const auto height_of = [&](const PlacedNode& placed) { return height(placed.position); };
  const double slice = std::max(height(to.bounds.high) / ranks.size(), std::numeric_limits<double>::min());
  const auto rank_at = [&](double h) { return static_cast<int>(std::clamp(h / slice, 0.0, ranks.size() - 1.0)); };
  Buffer<PlacedNode> copies;
  std::vector<int> holders;
  for (const PlacedNode& placed : to.nodes) {
    for (int rank = rank_at(height_of(placed) - tolerance); rank <= rank_at(height_of(placed) + tolerance); ++rank) {
      copies.push_back(placed);
      holders.push_back(rank);
    }
  }
  auto targets = ranks.route<PlacedNode>(copies, [&](std::size_t k) { return holders[k]; }).items;
  std::ranges::sort(targets, {}, height_of);
  Buffer<Vector> wanted;
  for (const PlacedNode& placed : from.nodes) wanted.push_back(placed.position + translation);
  const auto search = [&](const Buffer<Vector>& asked) {
    Buffer<GlobalIndex> found(asked.size(), -1);
    for (std::size_t k = 0; k < asked.size(); ++k)
      for (auto target = std::ranges::lower_bound(targets, height(asked[k]) - tolerance, {}, height_of);
           target != targets.end() && height_of(*target) <= height(asked[k]) + tolerance; ++target)
        if (magnitude(target->position - asked[k]) <= tolerance) found[k] = target->node;
    return found;
  };
  return ask_ranks(ranks, wanted, [&](std::size_t k) { return rank_at(height(wanted[k])); }, search);
}

/// Refuses the pair if some node of `from` found no partner.
void require_partners(const MeshSlice& mesh, const std::array<std::string, 2>& names, const BoundaryNodes& from,
                      const BoundaryNodes& to, const Vector& translation, const Buffer<GlobalIndex>& partners) {
  const GlobalIndex lonely = mesh.ranks.sum<GlobalIndex>(std::ranges::count(partners, -1));
  if (lonely == 0) return;
  const Vector a = from.spread(mesh.ranks);
  const Vector b = to.spread(mesh.ranks);
  const double size = a.x + a.y + a.z;
  if (from.count == to.count && std::abs(b.x + b.y + b.z - size) < 1e-5 * size && magnitude(a - b) > 1e-3 * size)
    refuse("{}: '{}' is a turned copy of '{}'; rotational periodicity is not supported", mesh.source, names[1],
           names[0]);
  std::vector<Vector> first;
  if (const auto k = std::ranges::find(partners, -1) - partners.begin(); k < std::ssize(partners))
    first.push_back(from.nodes[k].position);
  const Vector position = mesh.ranks.concatenate<Vector>(first).front();
  double gap = Bounds::far;
  for (const PlacedNode& placed : to.nodes) gap = std::min(gap, magnitude(placed.position - position - translation));
  refuse(
      "{}: {} of the {} nodes of '{}' have no partner on '{}' under the translation {}; the one at {} has a gap of "
      "{:.3g}",
      mesh.source, lonely, from.count, names[0], names[1], position_text(translation, mesh.dimension),
      position_text(position, mesh.dimension), mesh.ranks.min(gap));
}

}  // namespace

Buffer<PeriodicLink> link_boundaries(MeshSlice& mesh, const std::array<std::string, 2>& names) {
  if (names[0] == names[1]) refuse("{}: '{}' cannot be periodic with itself", mesh.source, names[0]);
  const BoundaryNodes from(mesh, names[0]);
  const BoundaryNodes to(mesh, names[1]);
  const Vector translation = 0.5 * ((to.bounds.low - from.bounds.low) + (to.bounds.high - from.bounds.high));
  const double tolerance =
      std::min(periodic_rounding * magnitude(translation), 0.05 * std::min(from.shortest_edge, to.shortest_edge));
  const auto partners = find_partners(mesh.ranks, from, to, translation, tolerance);
  require_partners(mesh, names, from, to, translation, partners);
  if (from.count != to.count)
    require_partners(mesh, {names[1], names[0]}, to, from, -translation,
                     find_partners(mesh.ranks, to, from, -translation, tolerance));
  const auto shift = shift_along(mesh.lattice, translation);
  if (!shift)
    refuse("{}: the translation {} from '{}' to '{}' is zero, or no sum of the other pairs' although they span it",
           mesh.source, position_text(translation, mesh.dimension), names[0], names[1]);
  Buffer<PeriodicLink> links;
  for (std::size_t k = 0; k < partners.size(); ++k) links.push_back({from.nodes[k].node, partners[k], *shift});
  return links;
}

Buffer<PeriodicLink> link_file_pairs(MeshSlice& mesh) {
  // The pairs are a surface's worth of nodes, and are all on the root.
  const auto& pairs = mesh.periodic_pairs;
  if (!mesh.ranks.any(!pairs.empty()))
    refuse(R"({}: the file has no periodic nodes; list pairs of boundaries, as [["left", "right"]])", mesh.source);
  const NodeLookup lookup(mesh, {}, pairs);
  const Buffer<Vector> positions = lookup.fetch(mesh.positions);
  Buffer<PeriodicLink> links;
  for (std::size_t k = 0; k < pairs.size(); k += 2) links.push_back({pairs[k], pairs[k + 1], 0});
  const auto offset_of = [&](const PeriodicLink& link) {
    return positions[lookup(link.to)] - positions[lookup(link.from)];
  };
  std::ranges::stable_sort(links, {}, [&](const PeriodicLink& link) { return magnitude(offset_of(link)); });
  Lattice lattice;
  mesh.ranks.together([&] {
    for (PeriodicLink& link : links) {
      const auto shift = shift_along(lattice, offset_of(link));
      if (!shift)
        refuse(
            "{}: the periodic nodes at {} and {} are not related by the translation of the others; rotational "
            "periodicity is not supported",
            mesh.source, position_text(positions[lookup(link.from)], mesh.dimension),
            position_text(positions[lookup(link.to)], mesh.dimension));
      link.shift = *shift;
    }
  });
  std::vector<Vector> periods = lattice.periods();
  mesh.ranks.broadcast(periods);
  for (const Vector& period : periods) mesh.lattice.add(period);
  return links;
}

}  // namespace thalweg
