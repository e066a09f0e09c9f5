#include "host/setup/box.hpp"

#include <cmath>

#include "core/random.hpp"
#include "core/threads.hpp"

namespace thalweg {
namespace {

/// A cell within one block of the box. Bits 0, 1 and 2 of a corner say whether it is at the block's high x, y and z.
struct BlockCell {
  Shape shape;
  std::array<int, most_corners> corners;
};
using BlockPattern = std::vector<BlockCell>;
constexpr int block_centre = 8;

/// The patterns that columns of blocks take in turn. Those of a mixed box have quadrilaterals on their x and y sides.
std::vector<BlockPattern> block_patterns(const BoxOptions& box) {
  using enum Shape;
  if (box.cells.size() == 2) {
    const BlockPattern quad = {{quadrilateral, {0, 1, 3, 2}}};
    const BlockPattern triangles = {{triangle, {0, 1, 3}}, {triangle, {0, 3, 2}}};
    if (box.element == BoxElement::mixed) return {quad, triangles};
    return {box.element == BoxElement::quad ? quad : triangles};
  }
  const BlockPattern hex = {{hexahedron, {0, 1, 3, 2, 4, 5, 7, 6}}};
  const BlockPattern prisms = {{prism, {0, 1, 3, 4, 5, 7}}, {prism, {0, 3, 2, 4, 7, 6}}};
  BlockPattern centred = {
      {pyramid, {0, 4, 5, 1, 8}}, {pyramid, {1, 5, 7, 3, 8}}, {pyramid, {3, 7, 6, 2, 8}}, {pyramid, {2, 6, 4, 0, 8}}};
  switch (box.element) {
    case BoxElement::hex:
      return {hex};
    case BoxElement::prism:
      return {prisms};
    case BoxElement::tet:
      return {{{tetrahedron, {0, 1, 3, 7}},
               {tetrahedron, {0, 3, 2, 7}},
               {tetrahedron, {0, 2, 6, 7}},
               {tetrahedron, {0, 6, 4, 7}},
               {tetrahedron, {0, 4, 5, 7}},
               {tetrahedron, {0, 5, 1, 7}}}};
    case BoxElement::pyramid:
      centred.insert(centred.end(), {{pyramid, {0, 1, 3, 2, 8}}, {pyramid, {4, 6, 7, 5, 8}}});
      return {centred};
    default:
      centred.insert(centred.end(), {{tetrahedron, {0, 1, 3, 8}},
                                     {tetrahedron, {0, 3, 2, 8}},
                                     {tetrahedron, {4, 7, 5, 8}},
                                     {tetrahedron, {4, 6, 7, 8}}});
      return {hex, prisms, centred};
  }
}

/// The nodes of the box: those of its grid, x fastest, and then the centres of its blocks.
class BoxGrid {
 public:
  using Place = std::array<GlobalIndex, 3>;

  explicit BoxGrid(const BoxOptions& box) : box_(box), dimension_(static_cast<int>(box.cells.size())) {
    for (int axis = 0; axis < dimension_; ++axis) lines_[axis] = (blocks_[axis] = box.cells[axis]) + 1;
  }

  [[nodiscard]] GlobalIndex blocks() const { return blocks_[0] * blocks_[1] * blocks_[2]; }
  [[nodiscard]] GlobalIndex grid_nodes() const { return lines_[0] * lines_[1] * lines_[2]; }
  [[nodiscard]] Place place_of_block(GlobalIndex block) const { return unflatten(block, blocks_); }
  [[nodiscard]] GlobalIndex node(const Place& block, int corner) const {
    if (corner == block_centre) return grid_nodes() + flatten(block, blocks_);
    return flatten({block[0] + (corner & 1), block[1] + (corner >> 1 & 1), block[2] + (corner >> 2)}, lines_);
  }

  [[nodiscard]] Vector position(GlobalIndex number) const {
    if (number < grid_nodes()) return grid_position(unflatten(number, lines_));
    const Place block = place_of_block(number - grid_nodes());
    Vector sum{};
    for (int corner = 0; corner < 8; ++corner) sum += grid_position(unflatten(node(block, corner), lines_));
    return 0.125 * sum;
  }

 private:
  static GlobalIndex flatten(const Place& p, const Place& sizes) { return p[0] + sizes[0] * (p[1] + sizes[1] * p[2]); }
  static Place unflatten(GlobalIndex number, const Place& sizes) {
    return {number % sizes[0], number / sizes[0] % sizes[1], number / sizes[0] / sizes[1]};
  }

  [[nodiscard]] Vector grid_position(const Place& place) const {
    // Opposite sides get the same noise, and only along themselves, so that they stay flat and periodic.
    const Place wrapped = {place[0] % blocks_[0], place[1] % blocks_[1], place[2] % blocks_[2]};
    const std::uint64_t key = scramble(box_.seed) + 3 * flatten(wrapped, blocks_);
    Vector position{};
    for (int axis = 0; axis < dimension_; ++axis) {
      const double noise = wrapped[axis] == 0 ? 0 : box_.jitter * signed_noise(key + axis);
      double s = (static_cast<double>(place[axis]) + noise) / static_cast<double>(blocks_[axis]);
      if (const double stretch = box_.stretch[axis]; stretch > 0 && wrapped[axis] != 0)
        s = 0.5 + 0.5 * std::tanh(stretch * (2 * s - 1)) / std::tanh(stretch);
      position[axis] = std::lerp(box_.min[axis], box_.max[axis], s);
    }
    return position;
  }

  const BoxOptions& box_;
  int dimension_;
  Place blocks_ = {1, 1, 1};
  Place lines_ = {1, 1, 1};
};

/// Adds the sides of a cell that lie in the block's low (end 0) or high (end 1) side along an axis.
void add_box_faces(MeshSlice& mesh, const BlockCell& cell, std::span<const Corner> nodes, int axis, int end) {
  for (const Side& side : topology(cell.shape).faces()) {
    std::array<Corner, 4> face{};
    bool in_plane = true;
    for (int k = 0; k < side.size; ++k) {
      const int corner = cell.corners[side.corners[k]];
      in_plane = in_plane && corner != block_centre && (corner >> axis & 1) == end;
      face[k] = nodes[side.corners[k]];
    }
    if (in_plane) mesh[side.shape()].add(face, 2 * axis + end);
  }
}

}  // namespace

double most_box_cells(const BoxOptions& box) {
  auto cells = static_cast<double>(block_patterns(box).back().size());
  for (const GlobalIndex count : box.cells) cells *= static_cast<double>(count);
  return cells;
}

MeshSlice generate_box(const Communicator& ranks, const BoxOptions& box) {
  MeshSlice mesh;
  mesh.ranks = ranks;
  mesh.source = "box";
  mesh.dimension = static_cast<int>(box.cells.size());
  mesh.boundary_names = {"xmin", "xmax", "ymin", "ymax", "zmin", "zmax"};
  mesh.boundary_names.resize(2 * box.cells.size());

  const BoxGrid grid(box);
  const auto patterns = block_patterns(box);
  const bool has_centres = patterns.back().front().shape == Shape::pyramid;
  mesh.nodes = Ownership::even(ranks, grid.grid_nodes() + (has_centres ? grid.blocks() : 0));
  mesh.positions.resize(mesh.nodes.count());
  parallel_for(mesh.nodes.count(), [&](Index k) { mesh.positions[k] = grid.position(mesh.nodes.first() + k); });

  const Ownership blocks = Ownership::even(ranks, grid.blocks());
  if (patterns.size() == 1) mesh[patterns[0][0].shape].reserve_more(std::ssize(patterns[0]) * blocks.count());
  for (GlobalIndex block = blocks.first(); block < blocks.first() + blocks.count(); ++block) {
    const auto place = grid.place_of_block(block);
    for (const BlockCell& cell : patterns[(place[0] + place[1]) % std::ssize(patterns)]) {
      std::array<Corner, most_corners> nodes{};
      for (int k = 0; k < corner_count(cell.shape); ++k) nodes[k] = grid.node(place, cell.corners[k]);
      mesh[cell.shape].add(nodes, block + 1);
      for (int axis = 0; axis < mesh.dimension; ++axis) {
        if (place[axis] == 0) add_box_faces(mesh, cell, nodes, axis, 0);
        if (place[axis] == box.cells[axis] - 1) add_box_faces(mesh, cell, nodes, axis, 1);
      }
    }
  }
  return mesh;
}

}  // namespace thalweg
