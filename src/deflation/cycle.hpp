// The preconditioner: down the levels on the executor, the graph on the host, and up again.
#pragma once

#include "deflation/hierarchy.hpp"

namespace thalweg {

/// With two levels and no sweep on the way up, this is the deflated preconditioner of Tang and others (2009, A-DEF2).
template <class T>
class Cycle {
 public:
  Cycle(Executor& executor, Hierarchy& hierarchy);

  /// The caller fills these two: the fine residual, and the first sweep on it.
  Array<T>& residual() { return vectors_.front().b; }
  Array<T>& first_sweep() { return vectors_.front().iterates[0]; }
  Array<T>& result() { return result_of(0); }

  void descend();
  /// Waits for the executor. `tolerance` is for an iterative graph solver.
  void solve_graph(double tolerance);
  void ascend();

 private:
  /// Each sweep reads one iterate and writes the other.
  struct Vectors {
    Array<T> b, iterates[2], ungathered;
  };

  void sweep(std::size_t depth, std::size_t number, std::size_t from);
  Array<T>& result_of(std::size_t depth);

  Executor& executor_;
  Hierarchy& hierarchy_;
  std::vector<Vectors> vectors_;
  Buffer<T> staged_;
  Buffer<double> graph_b_, graph_x_;
};

extern template class Cycle<float>;
extern template class Cycle<double>;

}  // namespace thalweg
