#include "host/point_location.hpp"

#include "core/threads.hpp"
#include "host/geometry.hpp"
#include "host/positions.hpp"

namespace thalweg {
namespace {

/// A point on a curved wall may lie this far outside the flat faces, as a fraction of the cell.
constexpr double reach_outside = 0.05;

using CornerWeights = std::array<double, most_corners>;

struct Placement {
  double depth = -reach_outside;  ///< The least barycentric coordinate; negative outside.
  std::span<const Index> corners;
  CornerWeights weights{};
};

/// The mean of some of a cell's corners.
struct Blend {
  Vector position{};
  CornerWeights weights{};
};

Blend blend_of(const CornerVectors& x, std::span<const int> corners) {
  Blend blend;
  const double weight = 1.0 / static_cast<double>(corners.size());
  for (const int corner : corners) {
    blend.position += weight * x[corner];
    blend.weights[corner] = weight;
  }
  return blend;
}

void try_simplex(std::span<const Blend> vertices, const Vector& position, std::span<const Index> corners,
                 Placement& best) {
  std::array<Vector, 3> edges = {{{}, {}, {0, 0, 1}}};
  for (std::size_t k = 1; k < vertices.size(); ++k) edges[k - 1] = vertices[k].position - vertices[0].position;
  const double jacobian = dot(edges[0], cross(edges[1], edges[2]));
  std::array<double, 4> barycentric = {1, 1, 1, 1};
  for (std::size_t k = 1; k < vertices.size(); ++k) {
    barycentric[k] = dot(position - vertices[0].position, cross(edges[k % 3], edges[(k + 1) % 3])) / jacobian;
    barycentric[0] -= barycentric[k];
  }
  const double depth = std::ranges::min(barycentric);
  if (!(depth > best.depth)) return;
  best = {depth, corners};
  for (std::size_t k = 0; k < vertices.size(); ++k)
    for (int corner = 0; corner < most_corners; ++corner)
      best.weights[corner] += barycentric[k] * vertices[k].weights[corner];
}

/// Cuts the cell into simplices about its centre and those of its faces, the same way as its neighbours.
void try_cell(Shape shape, const CornerVectors& x, std::span<const Index> corners, const Vector& position,
              Placement& best) {
  static constexpr std::array all = {0, 1, 2, 3, 4, 5, 6, 7};
  const auto at = [&](int corner) { return blend_of(x, std::span(all).subspan(corner, 1)); };
  if (shape == Shape::triangle) return try_simplex(std::array{at(0), at(1), at(2)}, position, corners, best);
  if (is_simplex(shape)) return try_simplex(std::array{at(0), at(1), at(2), at(3)}, position, corners, best);
  const Blend centre = blend_of(x, std::span(all).first(corners.size()));
  for (const Side& side : topology(shape).faces()) {
    const Blend middle = blend_of(x, std::span(side.corners).first(side.size));
    for (int k = 0; k < (side.size == 2 ? 1 : side.size); ++k) {
      const std::array vertices = {centre, at(side.corners[k]), at(side.corners[(k + 1) % side.size]), middle};
      try_simplex(std::span(vertices).first(topology(shape).dimension + 1), position, corners, best);
    }
  }
}

/// Positions sorted along the axis on which they spread most, so that a cell need try only those beside it.
class Sweep {
 public:
  Sweep(const LocalMesh& mesh, std::span<const Vector> positions)
      : mesh_(mesh), positions_(positions), sorted_(positions.size()) {
    const Bounds bounds = bounds_of(positions);
    const Vector spread = bounds.high - bounds.low;
    for (int axis = 1; axis < mesh.dimension; ++axis) axis_ = spread[axis] > spread[axis_] ? axis : axis_;
    for (std::size_t k = 0; k < positions.size(); ++k) sorted_[k] = {positions[k][axis_], k};
    std::ranges::sort(sorted_);
  }

  void visit(Shape shape, std::span<const Index> corners, std::span<Placement> best) const {
    const CornerVectors x = corner_positions(mesh_.points, corners);
    const Bounds box = bounds_of(std::span(x).first(corners.size()));
    const double margin = reach_outside * box.longest_side();
    const auto near = [&](const Vector& p, int axis) {
      return axis >= mesh_.dimension || (p[axis] >= box.low[axis] - margin && p[axis] <= box.high[axis] + margin);
    };
    for (auto at = std::ranges::lower_bound(sorted_, std::pair(box.low[axis_] - margin, std::size_t{0}));
         at != sorted_.end() && at->first <= box.high[axis_] + margin; ++at)
      if (const Vector& p = positions_[at->second]; near(p, 0) && near(p, 1) && near(p, 2))
        try_cell(shape, x, corners, p, best[at->second]);
  }

 private:
  const LocalMesh& mesh_;
  std::span<const Vector> positions_;
  std::vector<std::pair<double, std::size_t>> sorted_;
  int axis_ = 0;
};

/// Of equally good cells the first wins, on any number of threads.
std::vector<Placement> place_in_own_cells(const LocalMesh& mesh, std::span<const Vector> positions) {
  const Sweep sweep(mesh, positions);
  const Offset threads = thread_count();
  std::vector<Placement> best(positions.size());
  for (const ElementBlock& cells : mesh.cells) {
    std::vector<std::vector<Placement>> shares(threads, best);
    const auto search_share = [&](Offset k) {
      for (Index cell = share_start(cells.size(), k, threads), last = share_start(cells.size(), k + 1, threads);
           cell < last; ++cell)
        sweep.visit(cells.shape, cells[cell], shares[k]);
    };
    parallel_for(threads, search_share, 1);
    for (const auto& share : shares)
      for (std::size_t k = 0; k < best.size(); ++k)
        if (share[k].depth > best[k].depth) best[k] = share[k];
  }
  return best;
}

}  // namespace

std::vector<PointStencil> locate_points(const LocalMesh& mesh, std::span<const Vector> positions) {
  if (positions.empty()) return {};
  const Communicator& ranks = mesh.ranks();
  const std::vector<Placement> own = place_in_own_cells(mesh, positions);
  std::vector<double> depths(own.size());
  std::ranges::transform(own, depths.begin(), &Placement::depth);
  ranks.max_each<double>(depths);
  std::vector<int> finders(own.size());
  for (std::size_t k = 0; k < own.size(); ++k)
    finders[k] = !own[k].corners.empty() && own[k].depth == depths[k] ? ranks.rank() : -1;
  ranks.max_each<int>(finders);

  struct Term {
    std::size_t position;
    GlobalIndex row;
    double weight;
  };
  std::vector<Term> terms;
  std::vector<PointStencil> stencils(own.size());
  for (std::size_t k = 0; k < own.size(); ++k) {
    stencils[k].inside = finders[k] >= 0;
    if (finders[k] != ranks.rank()) continue;
    for (std::size_t c = 0; c < own[k].corners.size(); ++c)
      terms.push_back({k, mesh.halo.to_global(mesh.node_of(own[k].corners[c])), own[k].weights[c]});
  }
  const auto owner = [&](std::size_t k) { return mesh.halo.ownership().owner(terms[k].row); };
  for (const Term& term : ranks.route<Term>(terms, owner).items) {
    stencils[term.position].nodes.push_back(mesh.halo.to_local(term.row));
    stencils[term.position].weights.push_back(term.weight);
  }
  return stencils;
}

}  // namespace thalweg
