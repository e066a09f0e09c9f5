#include "host/point_location.hpp"

#include <numeric>

#include "host/geometry.hpp"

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

std::vector<Placement> place_in_own_cells(const LocalMesh& mesh, std::span<const Vector> positions) {
  std::vector<std::size_t> by_x(positions.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  const auto x_of = [&](std::size_t k) { return positions[k].x; };
  std::ranges::sort(by_x, {}, x_of);
  std::vector<Placement> best(positions.size());
  for (const ElementBlock& cells : mesh.cells) {
    for (Index cell = 0, count = cells.size(); cell < count; ++cell) {
      const CornerVectors x = corner_positions(mesh.points, cells[cell]);
      const Bounds box = bounds_of(std::span(x).first(cells[cell].size()));
      const double margin = reach_outside * box.longest_side();
      const auto near = [&](const Vector& p, int axis) {
        return axis >= mesh.dimension || (p[axis] >= box.low[axis] - margin && p[axis] <= box.high[axis] + margin);
      };
      for (auto k = std::ranges::lower_bound(by_x, box.low.x - margin, {}, x_of);
           k != by_x.end() && near(positions[*k], 0); ++k)
        if (near(positions[*k], 1) && near(positions[*k], 2))
          try_cell(cells.shape, x, cells[cell], positions[*k], best[*k]);
    }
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
