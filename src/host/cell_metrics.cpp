// Corner quadrature. At corner i, G_i(j) is the gradient of phi_j from the corner's own edges, and the weight V_i is
// in proportion to its Jacobian. Then c_ij = V_i G_i(j) and w_jk = -sum over i of V_i G_i(j) . G_i(k).
// On a distorted cell the sum of V_i G_i(j) misses the integral of grad phi_j, and with it uniform flow and the patch
// test. Adding the missing mean to every G_i(j) restores both, and leaves the gradients of linear fields exact.
#include "host/cell_metrics.hpp"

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

}  // namespace

void measure_cell(Shape shape, const CornerVectors& x, CellMetrics& metrics) {
  if (shape == Shape::tetrahedron) return measure_simplex<Shape::tetrahedron>(x, metrics);
  if (shape == Shape::triangle) return measure_simplex<Shape::triangle>(x, metrics);
  const int corners = corner_count(shape);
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

}  // namespace thalweg
