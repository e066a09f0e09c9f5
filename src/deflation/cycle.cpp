#include "deflation/cycle.hpp"

#include "core/timer.hpp"

namespace thalweg {

template <class T>
Cycle<T>::Cycle(Executor& executor, Hierarchy& hierarchy) : executor_(executor), hierarchy_(hierarchy) {
  Index read_from_above = 0;
  for (std::size_t depth = 0; depth < hierarchy.levels.size(); ++depth) {
    const HaloPlan& plan = hierarchy.levels[depth]->halo.plan();
    const Link* link = depth > 0 ? &hierarchy.links[depth - 1] : nullptr;
    read_from_above = (link != nullptr ? link->prolongation_halo.plan() : plan).with_ghosts();
    const Index size = std::max(plan.with_ghosts(), read_from_above);
    const Index ungathered = link != nullptr && link->gather ? link->gather->halo.plan().with_ghosts() : 0;
    vectors_.push_back({{executor, plan.owned()}, {{executor, size}, {executor, size}}, {executor, ungathered}});
  }
  if (!hierarchy.graph) return;
  graph_b_.resize(hierarchy.levels.back()->rows.all);
  graph_x_.resize(hierarchy.graph_fills_ghosts ? read_from_above : graph_b_.size());
  staged_.resize(graph_x_.size());
}

template <class T>
Array<T>& Cycle<T>::result_of(std::size_t depth) {
  const Smoothing& smoothing = hierarchy_.levels[depth]->smoothing;
  const std::size_t sweeps = smoothing.sweeps.size() * (smoothing.symmetric ? 2 : 1);
  return vectors_[depth].iterates[depth == hierarchy_.links.size() ? 0 : (sweeps - 1) % 2];
}

template <class T>
void Cycle<T>::sweep(std::size_t depth, std::size_t number, std::size_t from) {
  Level& level = *hierarchy_.levels[depth];
  auto& [b, iterates, ungathered] = vectors_[depth];
  const auto gain = static_cast<T>(level.smoothing.sweeps[number] / level.smoothing.sweeps.front());
  Array<T>& x = iterates[from % 2];
  level.halo.overlap({x}, level.rows,
                     JacobiSweep<T>{level.laplacian(), level.relaxation, gain, b, x, iterates[(from + 1) % 2]});
}

template <class T>
void Cycle<T>::descend() {
  for (std::size_t depth = 0; depth < hierarchy_.links.size(); ++depth) {
    Level& level = *hierarchy_.levels[depth];
    Link& link = hierarchy_.links[depth];
    Vectors &fine = vectors_[depth], &coarse = vectors_[depth + 1];
    const std::size_t sweeps = level.smoothing.sweeps.size();
    for (std::size_t number = 1; number < sweeps; ++number) sweep(depth, number, number - 1);
    Array<T>&x = fine.iterates[(sweeps - 1) % 2], &defect = fine.iterates[sweeps % 2];
    level.halo.overlap({x}, level.rows, LevelDefect<T>{level.laplacian(), fine.b, x, defect});

    const auto arrive = [&](Halo& halo, const Transfer& transfer, Array<T>& from) {
      const auto& relaxation = hierarchy_.levels[depth + 1]->relaxation;
      halo.overlap({from}, transfer.rows, Restrict<T>{transfer, from, coarse.b, relaxation, coarse.iterates[0]});
    };
    if (link.gather) {
      level.halo.overlap({defect}, link.restriction.rows, Restrict<T>{link.restriction, defect, coarse.ungathered});
      arrive(link.gather->halo, link.gather->selection, coarse.ungathered);
    } else {
      arrive(level.halo, link.restriction, defect);
    }
  }
}

template <class T>
void Cycle<T>::solve_graph(double tolerance) {
  if (!hierarchy_.graph) return;
  const auto owned = std::span(staged_).first(graph_b_.size());
  vectors_.back().b.download(owned);
  const ScopedTimer timer("host graph");
  std::ranges::copy(owned, graph_b_.begin());
  hierarchy_.graph->solve(graph_b_, graph_x_, tolerance);
  std::ranges::copy(graph_x_, staged_.begin());
  vectors_.back().iterates[0].upload(staged_);
}

template <class T>
void Cycle<T>::ascend() {
  for (std::size_t depth = hierarchy_.links.size(); depth-- > 0;) {
    const Smoothing& smoothing = hierarchy_.levels[depth]->smoothing;
    Link& link = hierarchy_.links[depth];
    const std::size_t sweeps = smoothing.sweeps.size();
    Array<T>& coarse = result_of(depth + 1);
    const Prolong<T> prolong{link.prolongation, static_cast<T>(link.gain), coarse,
                             vectors_[depth].iterates[(sweeps - 1) % 2]};
    if (depth + 1 == hierarchy_.links.size() && hierarchy_.graph_fills_ghosts) {
      launch(executor_, link.prolongation.rows.all, prolong);
    } else {
      link.prolongation_halo.overlap({coarse}, link.prolongation.rows, prolong);
    }
    for (std::size_t done = 0; smoothing.symmetric && done < sweeps; ++done)
      sweep(depth, sweeps - 1 - done, sweeps - 1 + done);
  }
}

template class Cycle<float>;
template class Cycle<double>;

}  // namespace thalweg
