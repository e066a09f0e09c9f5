#include "host/setup/open_faces.hpp"

#include <atomic>
#include <mutex>

#include "core/random.hpp"
#include "core/threads.hpp"
#include "host/positions.hpp"
#include "host/shape_dispatch.hpp"

namespace thalweg {
namespace {

/// A face as seen from its least corner. The two cells of a face see `next` and `previous` swapped.
template <class T>
struct Winding {
  T least, next, previous;

  Winding(const std::array<T, 4>& ring, int size) {
    least = ring[0];
    next = ring[1];
    previous = ring[size == 2 ? 0 : size - 1];
    for (int k = 1; k < size; ++k) {
      const bool lower = ring[k] < least;
      least = lower ? ring[k] : least;
      next = lower ? ring[size == 2 ? 1 : (k + 1) % size] : next;
      previous = lower ? ring[k - 1] : previous;
    }
  }
  [[nodiscard]] bool ascends() const { return next < previous; }
};

/// Calls visit(points, size) for the faces of a cell that touch an owned node.
template <Shape shape, class Visit>
[[gnu::flatten]] void for_each_face(const ElementGroup& group, const ElementBlock& cells, Index cell,
                                    const Visit& visit) {
  const auto corners = corners_of<shape>(cells.points.data(), cell);
  const bool all_own = std::ranges::all_of(corners, [&](Index point) { return group.owns(point); });
  constexpr int sides = topology(shape).side_count;
#pragma GCC unroll 6
  for (int k = 0; k < sides; ++k) {
    const Side& side = topology(shape).sides[k];
    const std::array points = {corners[side.corners[0]], corners[side.corners[1]], corners[side.corners[2]],
                               corners[side.corners[3]]};
    if (all_own ||
        std::any_of(points.begin(), points.begin() + side.size, [&](Index point) { return group.owns(point); }))
      visit(points, side.size);
  }
}

/// Sums a signed hash of each face at its least point. Two cells cancel at the face between them, so the sum is
/// zero but where a face is open or wrongly shared, and few faces need sorting.
Buffer<std::uint64_t> face_balances(const ElementGroup& group) {
  Buffer<std::uint64_t> balances(group.points.size(), 0);
  const auto add = [&](const std::array<Index, 4>& points, int size) {
    const Winding face(points, size);
    const std::uint64_t low = std::min(face.next, face.previous);
    const std::uint64_t high = std::max(face.next, face.previous);
    const std::uint64_t hash = scramble(low << 33U | high << 1U | static_cast<unsigned>(size & 1));
    std::atomic_ref(balances[face.least]).fetch_add(face.ascends() ? hash : -hash, std::memory_order_relaxed);
  };
  for (const ElementBlock& cells : group.cells) {
    with_cell_shape(cells.shape, [&]<Shape shape> {
      parallel_for(cells.size(), [&](Index cell) { for_each_face<shape>(group, cells, cell, add); });
    });
  }
  return balances;
}

Buffer<OpenFace> unbalanced_faces(const ElementGroup& group) {
  const Buffer<std::uint64_t> balances = face_balances(group);
  const auto by_key = [](const OpenFace& a, const OpenFace& b) { return a.key < b.key; };
  Buffer<OpenFace> faces;
  std::mutex faces_mutex;
  for (const ElementBlock& cells : group.cells) {
    parallel_ranges(cells.size(), [&](Index first, Index last) {
      Buffer<OpenFace> own;
      const auto keep = [&](const std::array<Index, 4>& points, int size) {
        if (balances[*std::min_element(points.begin(), points.begin() + size)] == 0) return;
        std::array<Corner, 4> corners{};
        for (int k = 0; k < size; ++k) corners[k] = group.corners[points[k]];
        own.push_back({face_key(std::span(corners).first(size)), points, size, false});
      };
      for (Index cell = first; cell < last; ++cell)
        if (std::ranges::any_of(cells[cell], [&](Index point) { return balances[point] != 0; }))
          with_cell_shape(cells.shape, [&]<Shape shape> { for_each_face<shape>(group, cells, cell, keep); });
      std::sort(own.begin(), own.end(), by_key);
      const std::scoped_lock lock(faces_mutex);
      const auto middle = faces.insert(faces.end(), own.begin(), own.end());
      std::inplace_merge(faces.begin(), middle, faces.end(), by_key);
    });
  }
  return faces;
}

}  // namespace

FaceKey face_key(std::span<const Corner> corners) {
  FaceKey key = {-1, -1, -1, -1};
  for (std::size_t k = 0; k < corners.size(); ++k) {
    key[k] = corners[k];
    for (std::size_t at = k; at > 0 && corner_rank(key[at]) < corner_rank(key[at - 1]); --at)
      std::swap(key[at], key[at - 1]);
  }
  const Corner shift = shift_in(key[0]);
  for (std::size_t k = 0; k < corners.size(); ++k) key[k] -= shift;
  return key;
}

Buffer<OpenFace> find_open_faces(const MeshSlice& mesh, const ElementGroup& group) {
  const auto ascends = [&](const OpenFace& face) {
    std::array<GlobalIndex, 4> ranks{};
    for (int k = 0; k < face.size; ++k) ranks[k] = corner_rank(group.corners[face.points[k]]);
    return Winding(ranks, face.size).ascends();
  };
  const auto refuse_at = [&](const OpenFace& face, std::string_view cause) {
    const CornerVectors x = corner_positions(group.points, std::span(face.points).first(face.size));
    refuse("{}: at {}, {}", mesh.source, position_text(mean_position(Side{face.size, {}}.shape(), x), mesh.dimension),
           cause);
  };
  const Buffer<OpenFace> faces = unbalanced_faces(group);
  Buffer<OpenFace> open;
  for (auto face = faces.begin(); face != faces.end();) {
    const auto end = std::find_if(face, faces.end(), [&](const OpenFace& other) { return other.key != face->key; });
    if (end - face > 2) refuse_at(*face, "more than two cells share a face");
    if (end - face == 1) {
      open.push_back(*face);
    } else {
      const auto points = face->points.begin();
      const bool periodic = !std::is_permutation(points, points + face->size, face[1].points.begin());
      if (ascends(face[0]) == ascends(face[1]))
        refuse_at(*face, periodic ? "periodic faces look the same way; rotational periodicity is not supported"
                                  : "two cells lie on the same side of their common face: the mesh is tangled");
      if (periodic) open.push_back({face->key, face->points, face->size, true});
    }
    face = end;
  }
  return open;
}

}  // namespace thalweg
