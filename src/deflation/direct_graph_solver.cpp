#include <Eigen/SparseCholesky>

#include "core/disjoint_sets.hpp"
#include "deflation/graph_solver.hpp"

namespace thalweg {
namespace {

using SparseMatrix = Eigen::SparseMatrix<double>;

class DirectGraphSolver final : public GraphSolver {
 public:
  DirectGraphSolver(const PairMatrix& graph, const HaloPlan& wanted)
      : ranks_(graph.plan.ranks()), first_(graph.plan.ownership().first()), b_(graph.total_rows()) {
    for (Index row = 0; row < wanted.with_ghosts(); ++row) wanted_.push_back(wanted.to_global(row));
    const SparseMatrix matrix = whole_matrix(graph);
    const bool solves = ranks_.leads_node();
    if (ranks_.any(solves && factors_.compute(matrix).info() != Eigen::Success))
      refuse("the matrix is indefinite: its Cholesky factor has a negative pivot");
  }

  void solve(std::span<const double> b, std::span<double> x, double /*tolerance*/) override {
    b_.setZero();
    std::ranges::copy(b, b_.data() + first_);
    ranks_.sum_and_apply(std::span(b_.data(), b_.size()), [this](std::span<double> values) {
      for (const Index row : held_at_zero_) values[row] = 0;
      x_ = factors_.solve(Eigen::VectorXd::Map(values.data(), b_.size()));
      std::copy_n(x_.data(), x_.size(), values.begin());
    });
    for (std::size_t k = 0; k < wanted_.size(); ++k) x[k] = b_[wanted_[k]];
  }

 private:
  struct Vertex {
    double diagonal;
    bool iterates, floating;
  };
  struct Edge {
    Index higher, lower;
    double weight;
  };

  /// The lower triangle. Rows that do not iterate, and one row of each floating part, are held at zero.
  SparseMatrix whole_matrix(const PairMatrix& graph) {
    Buffer<Vertex> own_vertices;
    Buffer<Edge> own_edges;
    const auto global = [&](Index row) { return narrow<Index>(graph.plan.to_global(row)); };
    for (Index row = 0; row < graph.rows(); ++row) {
      own_vertices.push_back({graph.diagonal[row], graph.iterates(row), graph.floating[row] != 0});
      for (Offset entry = graph.weights.offsets[row]; entry < graph.weights.offsets[row + 1]; ++entry)
        if (const Index column = global(graph.weights.columns[entry]); column < global(row))
          own_edges.push_back({global(row), column, graph.weights.values[entry]});
    }
    auto vertices = ranks_.concatenate<Vertex>(own_vertices);
    const auto edges = ranks_.concatenate<Edge>(own_edges);

    const auto size = static_cast<Index>(vertices.size());
    DisjointSets parts(size);
    for (const Edge& edge : edges) parts.join(edge.higher, edge.lower);
    // Lifts the pivots of a null space other than the constants clear of round-off.
    constexpr double lift = 1 + 1e-14;
    std::vector<Eigen::Triplet<double>> entries;
    for (Index row = 0; row < size; ++row) {
      Vertex& vertex = vertices[row];
      if (vertex.floating && parts.find(row) == row) vertex.iterates = false;
      if (!vertex.iterates) held_at_zero_.push_back(row);
      entries.emplace_back(row, row, vertex.iterates ? lift * vertex.diagonal : 1);
    }
    for (const auto& [higher, lower, weight] : edges)
      if (vertices[higher].iterates && vertices[lower].iterates) entries.emplace_back(higher, lower, -weight);
    SparseMatrix matrix(size, size);
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
  }

  Communicator ranks_;
  GlobalIndex first_;
  std::vector<GlobalIndex> wanted_;
  std::vector<Index> held_at_zero_;
  Eigen::SimplicialLLT<SparseMatrix> factors_;
  Eigen::VectorXd b_, x_;
};

}  // namespace

std::unique_ptr<GraphSolver> make_direct_graph_solver(const PairMatrix& graph, const HaloPlan& wanted) {
  return std::make_unique<DirectGraphSolver>(graph, wanted);
}

}  // namespace thalweg
