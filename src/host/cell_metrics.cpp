// Corner quadrature. At corner i, G_i(j) is the gradient of phi_j from the corner's own edges, and the weight V_i is
// in proportion to its Jacobian. Then c_ij = V_i G_i(j) and w_jk = -sum over i of V_i G_i(j) . G_i(k).
// On a distorted cell the sum of V_i G_i(j) misses the integral of grad phi_j, and with it uniform flow and the patch
// test. Adding the missing mean to every G_i(j) restores both, and leaves the gradients of linear fields exact.
#include "host/cell_metrics.hpp"

#include "host/positions.hpp"
#include "host/shape_dispatch.hpp"

namespace thalweg {
namespace {

/// Sets the gradients at a corner of the basis functions of the corner and of its edges' ends; returns the Jacobian.
double corner_gradients(Shape shape, const CornerVectors& x, int corner, CornerVectors& gradients) {
  const CornerFrame frame = corner_frame(shape, x, corner);
  const double jacobian = frame.jacobian();
  const double inverse = 1 / jacobian;
  Vector sum{};
  for (int k = 0; k < topology(shape).dimension; ++k)
    sum += gradients[frame.ends[k]] = inverse * cross(frame.edges[(k + 1) % 3], frame.edges[(k + 2) % 3]);
  gradients[corner] = -sum;
  return jacobian;
}

template <Shape shape>
[[gnu::flatten]] void measure_simplex(const CornerVectors& x, CellMetrics& metrics) {
  constexpr int corners = corner_count(shape);
  CornerVectors g;
  const double volume = corner_gradients(shape, x, 0, g) * (corners == 3 ? 1.0 / 2 : 1.0 / 6);
  const double share = volume * (1.0 / corners);
  int count = 0;
  for (int i = 0; i < corners; ++i) {
    metrics.volumes[i] = share;
    for (int j = i + 1; j < corners; ++j)
      metrics.pairs[count++] = {i, j, share * (g[j] - g[i]), share * (g[j] + g[i]), -volume * dot(g[i], g[j])};
  }
  metrics.pair_count = count;
}

/// The integral of grad phi_j over the cell, from its faces.
CornerVectors gradient_integrals(Shape shape, const CornerVectors& x) {
  CornerVectors integrals{};
  for (const Side& side : topology(shape).faces()) {
    std::array<Vector, 4> face{};
    for (int k = 0; k < side.size; ++k) face[k] = x[side.corners[k]];
    const auto shares = face_shares(side.shape(), face);
    for (int k = 0; k < side.size; ++k) integrals[side.corners[k]] += shares[k];
  }
  return integrals;
}

struct Quadrature {
  std::array<double, most_corners> weights{};
  std::array<CornerVectors, most_corners> gradients{};
  bool corrected = false;  ///< If not, gradients[i] is zero but at corner i and its edges' ends.
};

Quadrature corner_quadrature(Shape shape, const CornerVectors& x) {
  const int corners = corner_count(shape);
  const CornerVectors integrals = gradient_integrals(shape, x);
  double volume = 0;
  for (int j = 1; j < corners; ++j) volume += dot(integrals[j], x[j] - x[0]);
  volume /= topology(shape).dimension;

  Quadrature rule;
  double jacobians = 0;
  for (int i = 0; i < frame_count(shape); ++i)
    jacobians += rule.weights[i] = corner_gradients(shape, x, i, rule.gradients[i]);
  const double apex_volume = shape == Shape::pyramid ? volume / 4 : 0;
  for (double& weight : rule.weights) weight *= (volume - apex_volume) / jacobians;
  if (shape == Shape::pyramid) {
    rule.weights[4] = apex_volume;
    for (int j = 0; j < corners; ++j) rule.gradients[4][j] = (1 / volume) * integrals[j];
  }

  CornerVectors missing = integrals;
  for (int j = 0; j < corners; ++j) {
    for (int i = 0; i < corners; ++i) missing[j] -= rule.weights[i] * rule.gradients[i][j];
    for (int k = 1; k < corners; ++k)
      rule.corrected |= std::abs(dot(missing[j], x[k] - x[0])) > metric_rounding * volume;
  }
  if (!rule.corrected) return rule;
  for (int i = 0; i < corners; ++i)
    for (int j = 0; j < corners; ++j) rule.gradients[i][j] += (1 / volume) * missing[j];
  return rule;
}

double laplacian_weight(const Quadrature& rule, int corners, int j, int k) {
  double weight = 0;
  for (int i = 0; i < corners; ++i) {
    const Vector& a = rule.gradients[i][j];
    const Vector& b = rule.gradients[i][k];
    const double product = dot(a, b);
    // Edges at right angles must give an exact zero, or an orthogonal mesh would lose its short stencil.
    if (rule.corrected || product * product > metric_rounding * metric_rounding * dot(a, a) * dot(b, b))
      weight -= rule.weights[i] * product;
  }
  return weight;
}

/// Whether the cell is a rectangle or a brick, so nearly that the quadrature would see no difference.
bool is_exact_brick(Shape shape, const CornerVectors& x) {
  constexpr double squared_tolerance = 1e-4 * metric_rounding * metric_rounding;
  if (shape != Shape::quadrilateral && shape != Shape::hexahedron) return false;
  const auto edges = corner_frame(shape, x, 0).edges;
  double shortest = Bounds::far;
  for (int k = 0; k < topology(shape).dimension; ++k) {
    const Vector &edge = edges[k], &next = edges[(k + 1) % 3];
    if (dot(edge, next) * dot(edge, next) > squared_tolerance * dot(edge, edge) * dot(next, next)) return false;
    shortest = std::min(shortest, dot(edge, edge));
  }
  const auto is_rounding = [&](const Vector& gap) { return dot(gap, gap) <= squared_tolerance * shortest; };
  for (int k = 4; k < corner_count(shape); ++k)
    if (!is_rounding(x[k] - x[k - 4] - edges[2])) return false;
  return is_rounding(x[2] - x[1] - edges[1]);
}

/// What the quadrature comes to in a brick.
void measure_brick(Shape shape, const CornerVectors& x, CellMetrics& metrics) {
  const double share = corner_frame(shape, x, 0).jacobian() / corner_count(shape);
  metrics.volumes.fill(share);
  metrics.pair_count = 0;
  for (int i = 0; i < corner_count(shape); ++i) {
    for (const int j : edge_ends(shape, i)) {
      if (j < i) continue;
      const Vector edge = x[j] - x[i];
      const double weight = 2 * share / dot(edge, edge);
      metrics.pairs[metrics.pair_count++] = {i, j, weight * edge, {}, weight};
    }
  }
}

template <Shape shape>
[[gnu::flatten]] void measure_by_corners(const CornerVectors& x, CellMetrics& metrics) {
  if (is_exact_brick(shape, x)) return measure_brick(shape, x, metrics);
  constexpr int corners = corner_count(shape);
  const Quadrature rule = corner_quadrature(shape, x);
  metrics.volumes = rule.weights;
  metrics.pair_count = 0;
  for (int i = 0; i < corners; ++i) {
    for (int j = i + 1; j < corners; ++j) {
      const Vector forth = rule.weights[i] * rule.gradients[i][j];
      const Vector back = rule.weights[j] * rule.gradients[j][i];
      const double weight = laplacian_weight(rule, corners, i, j);
      if (weight != 0 || dot(forth, forth) + dot(back, back) != 0)
        metrics.pairs[metrics.pair_count++] = {i, j, forth - back, forth + back, weight};
    }
  }
}

}  // namespace

// One copy of the arithmetic, so that coupling_of() sees the very zeros that its callers will.
[[gnu::noinline]] void measure_cell(Shape shape, const CornerVectors& x, CellMetrics& metrics) {
  with_cell_shape(shape, [&]<Shape known> {
    if constexpr (is_simplex(known))
      measure_simplex<known>(x, metrics);
    else
      measure_by_corners<known>(x, metrics);
  });
}

Coupling coupling_of(Shape shape, const CornerVectors& x) {
  if (is_simplex(shape) || shape == Shape::pyramid) return Coupling::any;
  // One angle rules out most distorted cells.
  const auto edges = corner_frame(shape, x, 0).edges;
  const Vector& across = edges[shape == Shape::prism ? 2 : 1];
  if (std::abs(dot(edges[0], across)) > metric_rounding * magnitude(edges[0]) * magnitude(across)) return Coupling::any;
  CellMetrics metrics;  // NOLINT(cppcoreguidelines-pro-type-member-init): the next line sets it
  measure_cell(shape, x, metrics);
  bool symmetric = false;
  for (const CellMetrics::Pair& pair : std::span(metrics.pairs).first(metrics.pair_count)) {
    if (!std::ranges::contains(edge_ends(shape, pair.i), pair.j)) return Coupling::any;
    symmetric |= !is_rounding_beside(pair.symmetric, pair.area);
  }
  return symmetric ? Coupling::edges : Coupling::brick_edges;
}

}  // namespace thalweg
