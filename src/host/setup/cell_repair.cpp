#include "host/setup/cell_repair.hpp"

#include <atomic>

#include "core/threads.hpp"
#include "host/positions.hpp"
#include "host/shape_dispatch.hpp"

namespace thalweg {
namespace {

enum class Handedness { right, left, flat, tangled };

template <Shape shape>
[[gnu::flatten]] Handedness handedness(const CornerVectors& x) {
  constexpr double least_sine = 1e-13;
  int right = 0;
  for (int corner = 0; corner < frame_count(shape); ++corner) {
    const double sine = corner_frame(shape, x, corner).sine();
    if (!(std::abs(sine) > least_sine)) return Handedness::flat;
    right += sine > 0 ? 1 : 0;
  }
  return right == frame_count(shape) ? Handedness::right : right == 0 ? Handedness::left : Handedness::tangled;
}

/// Returns how many cells of this rank's own it turned.
template <Shape shape>
GlobalIndex turn_cells(const MeshSlice& mesh, const ElementGroup& group, SortedCells& block) {
  std::atomic<GlobalIndex> turned = 0;
  parallel_for(block.cells.size(), [&](Index cell) {
    const auto corners = corners_of<shape>(block.cells.points.data(), cell);
    const CornerVectors x = corner_positions(group.points, corners);
    const Handedness found = handedness<shape>(x);
    if (found == Handedness::right) return;
    if (found != Handedness::left)
      refuse("{}: cell {}, a {} at {}, is {}", mesh.source, mesh[shape].labels[block.origins[cell]],
             topology(shape).name, position_text(mean_position(shape, x), mesh.dimension),
             found == Handedness::flat ? "flat, or has a flat corner" : "tangled or concave");
    std::array<Index, most_corners> before{};
    std::ranges::copy(corners, before.begin());
    for (int k = 0; k < corner_count(shape); ++k)
      block.cells.points[cell * corners.size() + k] = before[topology(shape).mirror[k]];
    if (group.owns(before[0])) turned.fetch_add(1, std::memory_order_relaxed);
  });
  return turned;
}

/// Returns how many copies of this rank's own cells it dropped.
GlobalIndex drop_repeats(const ElementGroup& group, SortedCells& block) {
  ElementBlock& cells = block.cells;
  const std::size_t corners = corner_count(cells.shape);
  GlobalIndex dropped = 0;
  Index kept = 0;
  for (Index cell = 0, count = cells.size(); cell < count; ++cell) {
    if (kept > 0 && std::ranges::equal(cells[cell], cells[kept - 1], [](Index a, Index b) { return a == b; })) {
      dropped += group.owns(cells[cell][0]) ? 1 : 0;
      continue;
    }
    if (kept != cell) {
      std::ranges::copy(cells[cell], cells.points.data() + kept * corners);
      block.origins[kept] = block.origins[cell];
    }
    ++kept;
  }
  cells.points.resize(kept * corners);
  return dropped;
}

}  // namespace

void repair_cells(MeshSlice& mesh, const ElementGroup& group, std::span<SortedCells> blocks) {
  GlobalIndex repeats = 0;
  GlobalIndex turned = 0;
  mesh.ranks.together([&] {
    for (SortedCells& block : blocks) {
      repeats += drop_repeats(group, block);
      with_cell_shape(block.cells.shape, [&]<Shape shape> { turned += turn_cells<shape>(mesh, group, block); });
    }
  });
  repeats = mesh.ranks.sum(repeats);
  turned = mesh.ranks.sum(turned);
  if (repeats > 0) mesh.notes.push_back(fmt::format("dropped {} repeated cells", repeats));
  if (turned > 0) mesh.notes.push_back(fmt::format("turned {} cells that were clockwise or inside out", turned));
}

}  // namespace thalweg
