#include "host/setup/element_group.hpp"

#include "core/timer.hpp"
#include "host/node_graph.hpp"
#include "host/setup/cell_repair.hpp"
#include "host/setup/node_lookup.hpp"
#include "host/setup/redistribution.hpp"

namespace thalweg {
namespace {

/// Interleaves 21 bits of each coordinate (Morton 1966).
std::uint64_t curve_position(const Vector& position, const Vector& origin, double scale) {
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis) {
    auto bits = static_cast<std::uint64_t>((position[axis] - origin[axis]) * scale);
    bits = (bits | bits << 32U) & 0x1f00000000ffffU;
    bits = (bits | bits << 16U) & 0x1f0000ff0000ffU;
    bits = (bits | bits << 8U) & 0x100f00f00f00f00fU;
    bits = (bits | bits << 4U) & 0x10c30c30c30c30c3U;
    bits = (bits | bits << 2U) & 0x1249249249249249U;
    key |= bits << axis;
  }
  return key;
}

/// Fills in the group's nodes, and returns the point that each node of the lookup became.
Buffer<Index> place_nodes(MeshSlice& mesh, const NodeLookup& lookup, ElementGroup& group) {
  const Buffer<Vector> positions = lookup.fetch(std::move(mesh.positions));
  const Buffer<int> owners = lookup.fetch(std::move(mesh.owners));
  Buffer<Index> points(positions.size(), -1);
  if (mesh.ranks.size() > 1) {
    for (const Elements& cells : mesh.cells())
      for (const Corner corner : cells.corners) points[lookup(corner)] = 0;
  }
  struct Entry {
    std::uint64_t key;
    GlobalIndex node;
    auto operator<=>(const Entry&) const = default;
  };
  const double scale = (0x1p21 - 1) / std::max(group.bounds.longest_side(), 1e-200);
  Buffer<Entry> along;
  along.reserve(positions.size());
  for (Index k = 0; k < std::ssize(positions); ++k)
    if (points[k] == 0 || mesh.ranks.size() == 1)
      along.push_back({curve_position(positions[k], group.bounds.low, scale), lookup.plan().to_global(k)});
  std::sort(along.begin(), along.end());

  group.points.resize(along.size());
  group.corners.resize(along.size());
  group.owners.resize(along.size());
  parallel_for(static_cast<Index>(along.size()), [&](Index point) {
    const Index k = lookup(group.corners[point] = along[point].node);
    points[k] = point;
    group.points[point] = positions[k];
    group.owners[point] = owners[k];
  });
  return points;
}

Buffer<Corner> images_in(const MeshSlice& mesh) {
  Buffer<Corner> images;
  if (mesh.lattice.periods().empty()) return images;
  KeyNumbering<Corner> distinct;
  for (const Elements& cells : mesh.cells())
    for (const Corner corner : cells.corners)
      if (shift_in(corner) != 0) distinct.insert(corner);
  images = distinct.keys();
  std::ranges::sort(images);
  return images;
}

/// Orders cells by their lowest point, and then by their corners.
LabelledCells sort_cells(const ElementBlock& cells, const Buffer<GlobalIndex>& labels, Index points) {
  const Index count = narrow<Index>(labels.size());
  Buffer<Index> lowest(count);
  parallel_for(count, [&](Index cell) { lowest[cell] = std::ranges::min(cells[cell]); });
  Graph order = group_by_row(points, [&](const auto& add) {
    for (Index cell = 0; cell < count; ++cell) add(lowest[cell], cell);
  });
  LabelledCells sorted{{cells.shape, Buffer<Index>(cells.points.size())}, Buffer<GlobalIndex>(count)};
  const int corners = corner_count(cells.shape);
  parallel_for(points, [&](Index point) {
    std::sort(order.columns.begin() + order.offsets[point], order.columns.begin() + order.offsets[point + 1],
              [&](Index a, Index b) { return std::ranges::lexicographical_compare(cells[a], cells[b]); });
    for (Offset to = order.offsets[point]; to < order.offsets[point + 1]; ++to) {
      for (int k = 0; k < corners; ++k) sorted.cells.points[to * corners + k] = cells[order.columns[to]][k];
      sorted.labels[to] = labels[order.columns[to]];
    }
  });
  return sorted;
}

}  // namespace

ElementGroup gather_element_group(MeshSlice& mesh) {
  const ScopedTimer timer("element group");
  send_elements(mesh, mesh.elements, mesh.owners, Recipients::all_corners);
  ElementGroup group;
  group.rank = mesh.ranks.rank();
  group.bounds = bounds_of(mesh.positions).over(mesh.ranks);
  const NodeLookup lookup(mesh, mesh.cells());
  const Buffer<Index> node_points = place_nodes(mesh, lookup, group);
  const Buffer<Corner> images = images_in(mesh);
  for (const Corner image : images) {
    const Index node = group.image_nodes.emplace_back(node_points[lookup(image)]);
    group.points.push_back(group.points[node] + mesh.lattice.translation(steps_in(image)));
    group.corners.push_back(image);
  }
  const auto point_of = [&](Corner corner) {
    if (shift_in(corner) == 0) return node_points[lookup(corner)];
    return group.nodes() + static_cast<Index>(std::ranges::lower_bound(images, corner) - images.begin());
  };

  std::vector<LabelledCells> blocks;
  for (Elements& cells : mesh.cells()) {
    if (!mesh.ranks.any(cells.size() > 0)) continue;
    ElementBlock block{cells.shape, Buffer<Index>(cells.corners.size())};
    parallel_for(block.points.size(), [&](std::size_t k) { block.points[k] = point_of(cells.corners[k]); });
    cells.corners = Buffer<Corner>();
    blocks.push_back(sort_cells(block, cells.labels, narrow<Index>(group.points.size())));
    cells.labels = Buffer<GlobalIndex>();
  }
  repair_cells(mesh, group, blocks);
  for (LabelledCells& block : blocks) group.cells.push_back(std::move(block.cells));
  return group;
}

}  // namespace thalweg
