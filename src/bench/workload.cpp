#include "bench/workload.hpp"

#include <cmath>

#include "bench/timing.hpp"

namespace thalweg {

MeshOptions cube_of_tetrahedra(double nodes) {
  const GlobalIndex cells = std::max<GlobalIndex>(2, std::llround(std::cbrt(nodes)) - 1);
  return {.box = BoxOptions{.cells = {cells, cells, cells}, .element = BoxElement::tet, .jitter = 0.2}};
}

Case make_workload(const Communicator& ranks, const WorkloadOptions& options) {
  if (!options.case_file.empty()) return read_case(ranks, options.case_file, options.overrides);
  Case cavity{.mesh = cube_of_tetrahedra(options.nodes)};
  cavity.flow.fluid.viscosity = 1e-4;
  for (const char* wall : {"xmin", "xmax", "ymin", "zmin", "zmax"}) cavity.flow.boundaries.push_back({.name = wall});
  cavity.flow.boundaries.push_back({.name = "ymax", .velocity = VectorExpression{1, 0, 0}});
  // A vortex from the start, so that every step has a pressure to find.
  cavity.flow.initial.velocity = {
      {"sin(pi * x) * cos(pi * y) * sin(pi * z)", "cavity"}, {"-cos(pi * x) * sin(pi * y) * sin(pi * z)", "cavity"}, 0};
  return cavity;
}

void warm_up(Flow& flow) {
  constexpr int steps = 10;
  for (int step = 0; step < steps; ++step) flow.advance();
}

TimedSteps time_steps(const Communicator& ranks, Executor& executor, Flow& flow, int steps) {
  PhaseTimers timers(ranks, executor);
  int iterations = 0;
  const double seconds = best_seconds(ranks, executor, 1, [&] {
    const ScopedTimer timer("time loop");
    for (int step = 0; step < steps; ++step) {
      flow.advance();
      iterations += flow.last_step().pressure_iterations;
    }
  });
  return {seconds / steps, static_cast<double>(iterations) / steps, timers.spread()};
}

}  // namespace thalweg
