#include "host/setup/localise.hpp"

#include <bit>

#include "comm/ask_ranks.hpp"
#include "core/random.hpp"
#include "core/threads.hpp"
#include "host/positions.hpp"
#include "host/setup/boundary_faces.hpp"
#include "host/setup/key_numbering.hpp"
#include "host/setup/ordering.hpp"

namespace thalweg {
namespace {

/// Appends the ghosts to the order, and returns the plan that fills them.
HaloPlan add_ghosts(const Communicator& ranks, const ElementGroup& group, NodeOrder& order) {
  const Ownership rows(ranks, static_cast<Index>(order.nodes.size()));
  KeyNumbering<GlobalIndex> frontier;
  for (const Index node : std::span(order.nodes).subspan(order.interior)) frontier.insert(group.corners[node]);
  Buffer<Index> ghosts;
  Buffer<GlobalIndex> ids;
  for (Index node = 0; node < group.nodes(); ++node) {
    if (group.owns(node)) continue;
    ghosts.push_back(node);
    ids.push_back(group.corners[node]);
  }
  const auto rows_of = [&](Buffer<GlobalIndex> asked) {
    for (GlobalIndex& id : asked) id = rows.first() + order.interior + frontier.find(id);
    return asked;
  };
  Buffer<GlobalIndex> ghost_rows =
      ask_ranks(ranks, ids, [&](std::size_t k) { return group.owners[ghosts[k]]; }, rows_of);
  std::vector<std::pair<GlobalIndex, Index>> by_row;
  for (std::size_t k = 0; k < ghosts.size(); ++k) by_row.emplace_back(ghost_rows[k], ghosts[k]);
  std::ranges::sort(by_row);
  for (std::size_t k = 0; k < ghosts.size(); ++k) {
    ghost_rows[k] = by_row[k].first;
    order.nodes.push_back(by_row[k].second);
  }
  return {ranks, rows, std::move(ghost_rows)};
}

/// Numbers all ranks' images after the nodes, in the order of corner_rank.
void number_images(const MeshSlice& mesh, const ElementGroup& group, LocalMesh& local) {
  const Buffer<Corner> images(group.corners.begin() + group.nodes(), group.corners.end());
  const auto number = [&](Buffer<Corner> asked) {
    Buffer<Corner> distinct = asked;
    std::ranges::sort(distinct, {}, corner_rank);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    const Ownership numbers(mesh.ranks, narrow<Index>(distinct.size()));
    for (Corner& image : asked)
      image = mesh.nodes.total() + numbers.first() +
              (std::ranges::lower_bound(distinct, corner_rank(image), {}, corner_rank) - distinct.begin());
    return asked;
  };
  const auto holder = [&](std::size_t k) { return mesh.nodes.owner(node_in(images[k])); };
  std::ranges::copy(ask_ranks(mesh.ranks, images, holder, number), local.global_ids.begin() + group.nodes());
}

/// Sets the fingerprint and the count of cells. Positions are rounded, so that another compiler gives the same.
void take_stock(LocalMesh& mesh, const Bounds& bounds) {
  // A periodic box of one cell has one node, and so no extent.
  const double scale = bounds.longest_side() > 0 ? 0x1p22 / bounds.longest_side() : 0;
  std::uint64_t sum = 0;
  for (Index node = 0; node < mesh.owned(); ++node) {
    std::uint64_t hash = mesh.global_ids[node];
    for (int axis = 0; axis < 3; ++axis)
      hash = scramble(hash) + static_cast<std::uint64_t>((mesh.points[node][axis] - bounds.low[axis]) * scale + 0.318);
    sum += scramble(hash);
  }
  const auto add_elements = [&](const ElementBlock& block, std::uint64_t salt) {
    GlobalIndex own = 0;
    for (Index element = 0, count = block.size(); element < count; ++element) {
      if (!mesh.owns_element(block[element])) continue;
      std::uint64_t hash = salt;
      for (const Index point : block[element]) hash += scramble(mesh.global_ids[point]);
      sum += scramble(hash);
      ++own;
    }
    return own;
  };
  for (const ElementBlock& cells : mesh.cells) mesh.global_cells += add_elements(cells, 0);
  for (const MeshBoundary& boundary : mesh.boundaries) {
    const std::uint64_t salt = hash_text(boundary.name, 1);
    for (const ElementBlock& faces : boundary.faces) add_elements(faces, salt);
  }
  mesh.global_cells = mesh.ranks().sum(mesh.global_cells);
  mesh.fingerprint = mesh.ranks().sum(sum) + std::bit_cast<std::uint32_t>(static_cast<float>(scale));
}

}  // namespace

LocalMesh localise_mesh(MeshSlice mesh) {
  ElementGroup group = gather_element_group(mesh);
  LocalMesh local;
  local.boundaries = find_boundaries(mesh, group);
  NodeOrder order = order_nodes(group, local.boundaries);
  local.halo = add_ghosts(mesh.ranks, group, order);

  const auto points = static_cast<Index>(group.points.size());
  Buffer<Index> places(points);
  local.points.resize(points);
  local.global_ids.resize(points);
  parallel_for(points, [&](Index place) {
    const Index point = place < group.nodes() ? order.nodes[place] : place;
    places[point] = place;
    local.points[place] = group.points[point];
    local.global_ids[place] = group.corners[point];
  });
  number_images(mesh, group, local);
  const auto renumber = [&](Buffer<Index>& list) {
    parallel_for(list.size(), [&](std::size_t k) { list[k] = places[list[k]]; });
  };
  renumber(local.image_nodes = std::move(group.image_nodes));
  local.cells = std::move(group.cells);
  for (ElementBlock& cells : local.cells) renumber(cells.points);
  for (MeshBoundary& boundary : local.boundaries)
    for (ElementBlock& faces : boundary.faces) renumber(faces.points);

  local.source = std::move(mesh.source);
  local.dimension = mesh.dimension;
  local.lattice = mesh.lattice;
  local.notes = std::move(mesh.notes);
  take_stock(local, group.bounds);
  return local;
}

}  // namespace thalweg
