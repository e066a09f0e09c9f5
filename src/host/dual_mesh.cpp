#include "host/dual_mesh.hpp"

#include "core/timer.hpp"
#include "host/cell_metrics.hpp"
#include "host/node_graph.hpp"
#include "host/shape_dispatch.hpp"

namespace thalweg {
namespace {

DualBoundary measure_boundary(const LocalMesh& mesh, const MeshBoundary& boundary) {
  std::vector<std::pair<Index, Vector>> shares;
  for (const ElementBlock& faces : boundary.faces) {
    for (Index face = 0; face < faces.size(); ++face) {
      const auto corners = faces[face];
      const auto parts = face_shares(faces.shape, corner_positions(mesh.points, corners));
      for (std::size_t k = 0; k < corners.size(); ++k)
        if (mesh.owns_point(corners[k])) shares.emplace_back(mesh.node_of(corners[k]), parts[k]);
    }
  }
  std::ranges::stable_sort(shares, {}, [](const auto& share) { return share.first; });
  DualBoundary dual;
  for (const auto& [node, share] : shares) {
    if (dual.nodes.empty() || dual.nodes.back() != node) {
      dual.nodes.push_back(node);
      dual.normals.push_back({0, 0, 0});
      dual.areas.push_back(0);
      dual.facet_offsets.push_back(0);
    }
    dual.normals.back() += share;
    dual.areas.back() += magnitude(share);
    dual.facets.push_back(share);
    dual.facet_offsets.back() = std::ssize(dual.facets);
  }
  return dual;
}

/// Nothing for simplices. Knowing these beforehand keeps an orthogonal mesh from taking the room of a distorted one.
std::vector<Buffer<Coupling>> find_couplings(const LocalMesh& mesh) {
  std::vector<Buffer<Coupling>> couplings;
  for (const ElementBlock& cells : mesh.cells) {
    Buffer<Coupling>& own = couplings.emplace_back(is_simplex(cells.shape) ? 0 : cells.size());
    parallel_for(static_cast<Index>(own.size()),
                 [&](Index cell) { own[cell] = coupling_of(cells.shape, corner_positions(mesh.points, cells[cell])); });
  }
  return couplings;
}

/// Symmetric parts cancel around an inner node of simplices alone, and bricks have none. Other rows need room for them.
Buffer<Offset> room_for_symmetric_parts(const LocalMesh& mesh, const DualMesh& dual,
                                        std::span<const Buffer<Coupling>> couplings) {
  Buffer<Offset> offsets(mesh.owned() + 1, 0);
  const auto make_room = [&](Index node) {
    if (node < mesh.owned()) offsets[node + 1] = dual.pairs.length(node);
  };
  for (const DualBoundary& boundary : dual.boundaries) std::ranges::for_each(boundary.nodes, make_room);
  const bool has_simplices = std::ranges::any_of(mesh.cells, is_simplex, &ElementBlock::shape);
  for (std::size_t b = 0; b < couplings.size(); ++b) {
    for (Index cell = 0; cell < std::ssize(couplings[b]); ++cell) {
      if (couplings[b][cell] == Coupling::brick_edges && !has_simplices) continue;
      for (const Index point : mesh.cells[b][cell]) make_room(mesh.node_of(point));
    }
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

/// Sums the rows [first, last) over the cells in their stored order, which no partition changes.
class RowAssembler {
 public:
  RowAssembler(const LocalMesh& mesh, DualMesh& dual, Index first, Index last)
      : mesh_(mesh), dual_(dual), first_(first), last_(last), started_(last - first) {}

  void assemble() {
    for (const ElementBlock& cells : mesh_.cells) {
      with_cell_shape(cells.shape, [&]<Shape shape> {
        for (Index cell = 0, count = cells.size(); cell < count; ++cell)
          add_cell<shape>(corners_of<shape>(cells.points.data(), cell));
      });
    }
    for (Index row = first_; row < last_; ++row) round_symmetric_parts(row);
  }

 private:
  [[nodiscard]] bool is_own(Index node) const { return node >= first_ && node < last_; }

  /// Waits for the row's first cell, so that the row is still in the cache for the others.
  void start_row(Index row) {
    const auto clear = [row](auto& values, const Buffer<Offset>& offsets) {
      std::fill(values.begin() + offsets[row], values.begin() + offsets[row + 1],
                std::remove_cvref_t<decltype(values[0])>{});
    };
    const auto& offsets = dual_.pairs.offsets;
    clear(dual_.areas, offsets);
    clear(dual_.weights, offsets);
    clear(dual_.symmetric_parts, dual_.symmetric_offsets);
    dual_.volumes[row] = 0;
    std::sort(dual_.pairs.columns.begin() + offsets[row], dual_.pairs.columns.begin() + offsets[row + 1]);
    started_[row - first_] = true;
  }

  /// Where in the row those of the nodes stand that it has. The bisections go in step, by conditional moves.
  template <std::size_t count>
  [[nodiscard]] std::array<Index, count> places_in(Index row, const std::array<Index, count>& nodes) const {
    const auto columns = dual_.pairs.neighbours(row);
    std::array<Index, count> places{};
    for (auto left = static_cast<Index>(columns.size()); left > 1; left -= left / 2)
      for (std::size_t k = 0; k < count; ++k) places[k] += -Index{columns[places[k] + left / 2] <= nodes[k]} & left / 2;
    return places;
  }

  template <Shape shape>
  void add_cell(std::span<const Index, corner_count(shape)> corners) {
    constexpr int count = corner_count(shape);
    std::array<Index, count> nodes{};
    bool any_own = false;
    for (int k = 0; k < count; ++k) any_own |= is_own(nodes[k] = mesh_.node_of(corners[k]));
    if (!any_own) return;
    measure_cell(shape, corner_positions(mesh_.points, corners), metrics_);
    std::array<std::array<Index, count>, count> places{};
    for (int k = 0; k < count; ++k) {
      if (!is_own(nodes[k])) continue;
      if (!started_[nodes[k] - first_]) start_row(nodes[k]);
      dual_.volumes[nodes[k]] += metrics_.volumes[k];
      places[k] = places_in(nodes[k], nodes);
    }
    for (const CellMetrics::Pair& pair : std::span(metrics_.pairs).first(metrics_.pair_count)) {
      const Index i = nodes[pair.i];
      const Index j = nodes[pair.j];
      if (i == j) continue;  // One cell spans a whole period.
      if (is_own(i)) add_pair(i, places[pair.i][pair.j], pair.area, pair);
      if (is_own(j)) add_pair(j, places[pair.j][pair.i], -pair.area, pair);
    }
  }

  [[gnu::always_inline]] void add_pair(Index row, Index place, const Vector& area, const CellMetrics::Pair& pair) {
    dual_.areas[dual_.pairs.offsets[row] + place] += area;
    dual_.weights[dual_.pairs.offsets[row] + place] += pair.weight;
    if (dual_.has_symmetric_part(row)) dual_.symmetric_parts[dual_.symmetric_offsets[row] + place] += pair.symmetric;
  }

  void round_symmetric_parts(Index row) {
    Offset entry = dual_.pairs.offsets[row];
    for (Offset k = dual_.symmetric_offsets[row]; k < dual_.symmetric_offsets[row + 1]; ++k, ++entry)
      if (is_rounding_beside(dual_.symmetric_parts[k], dual_.areas[entry])) dual_.symmetric_parts[k] = {};
  }

  const LocalMesh& mesh_;
  DualMesh& dual_;
  Index first_, last_;
  std::vector<bool> started_;
  CellMetrics metrics_{};
};

template <class T>
void cut_to(Buffer<T>& values, Offset size) {
  values.resize(size);
  if (values.size() < values.capacity() / 10 * 9) values.shrink_to_fit();
}

/// Removes the pairs whose metrics are all zero, and the symmetric parts of rows where they all are.
void drop_zeros(DualMesh& dual) {
  const auto is_zero = [](const Vector& v) { return v.x == 0 && v.y == 0 && v.z == 0; };
  Offset entry = 0;
  Offset part = 0;
  Offset kept_entries = 0;
  Offset kept_parts = 0;
  for (Index row = 0; row < dual.pairs.rows(); ++row) {
    const Offset parts_end = dual.symmetric_offsets[row + 1];
    const bool keep_parts =
        !std::all_of(dual.symmetric_parts.begin() + part, dual.symmetric_parts.begin() + parts_end, is_zero);
    for (; entry < dual.pairs.offsets[row + 1]; ++entry) {
      const Vector symmetric = keep_parts ? dual.symmetric_parts[part++] : Vector{};
      if (dual.weights[entry] == 0 && is_zero(dual.areas[entry]) && is_zero(symmetric)) continue;
      if (keep_parts) dual.symmetric_parts[kept_parts++] = symmetric;
      if (const Offset to = kept_entries++; to != entry) {
        dual.pairs.columns[to] = dual.pairs.columns[entry];
        dual.areas[to] = dual.areas[entry];
        dual.weights[to] = dual.weights[entry];
      }
    }
    part = parts_end;
    dual.pairs.offsets[row + 1] = kept_entries;
    dual.symmetric_offsets[row + 1] = kept_parts;
  }
  cut_to(dual.symmetric_parts, kept_parts);
  cut_to(dual.pairs.columns, kept_entries);
  cut_to(dual.weights, kept_entries);
  cut_to(dual.areas, kept_entries);
}

}  // namespace

DualMesh build_dual(const LocalMesh& mesh) {
  const ScopedTimer timer("dual metrics");
  DualMesh dual;
  dual.normals.assign(mesh.owned(), Vector{});
  for (const MeshBoundary& boundary : mesh.boundaries) {
    const DualBoundary& measured = dual.boundaries.emplace_back(measure_boundary(mesh, boundary));
    for (std::size_t k = 0; k < measured.nodes.size(); ++k) dual.normals[measured.nodes[k]] += measured.normals[k];
  }
  const auto couplings = find_couplings(mesh);
  dual.pairs = node_graph(mesh.cells, mesh.owned(), mesh.nodes(), mesh.image_nodes, couplings);
  dual.symmetric_offsets = room_for_symmetric_parts(mesh, dual, couplings);
  dual.symmetric_parts.resize(dual.symmetric_offsets.back());
  dual.areas.resize(dual.pairs.entries());
  dual.weights.resize(dual.pairs.entries());
  dual.volumes.resize(mesh.owned());
  parallel_ranges(mesh.owned(), [&](Index first, Index last) { RowAssembler(mesh, dual, first, last).assemble(); });
  drop_zeros(dual);
  return dual;
}

}  // namespace thalweg
