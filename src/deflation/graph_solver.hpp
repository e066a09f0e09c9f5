// Solves the last level, the deflation graph, on the host.
#pragma once

#include <memory>

#include "deflation/options.hpp"
#include "deflation/pair_matrix.hpp"

namespace thalweg {

class GraphSolver {
 public:
  GraphSolver() = default;
  virtual ~GraphSolver() = default;
  GraphSolver(const GraphSolver&) = delete;
  GraphSolver& operator=(const GraphSolver&) = delete;

  /// Collective. `b` holds the owned rows; so does `x`, followed by any ghosts that the solver was told to fill.
  /// An iterative solver stops once its residual is below `tolerance`.
  virtual void solve(std::span<const double> b, std::span<double> x, double tolerance) = 0;
};

/// Sparse Cholesky of the whole graph, once on each node, so that a solve costs one collective. It fills the ghosts of
/// `wanted`.
std::unique_ptr<GraphSolver> make_direct_graph_solver(const PairMatrix& graph, const HaloPlan& wanted);

/// Distributed Jacobi PCG on host threads, among the ranks that own a row.
std::unique_ptr<GraphSolver> make_iterative_graph_solver(const PairMatrix& graph, const GraphOptions& options);

}  // namespace thalweg
