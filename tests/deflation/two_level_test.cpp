#include "deflation/gathering.hpp"
#include "deflation/model_problem.hpp"

namespace thalweg::test {
namespace {

PressureOptions two_level(const GraphOptions& graph) { return {.method = PressureMethod::two_level, .graph = graph}; }

TEST(TwoLevel, EveryGraphSolverGivesTheSameSolution) {
  const Model model = Model::grounded_cube(12).append(Model::grid({8, 8, 8}));
  const Values b = model.some_right_hand_side();
  const Solved direct = expect_solved(model, b, two_level({.elements_per_vertex = 40, .method = GraphMethod::direct}));
  using enum Placement;
  for (GraphOptions graph : {GraphOptions{.method = GraphMethod::pcg},
                             {.method = GraphMethod::pipelined},
                             {.ghost_layers = 2},
                             {.ghost_layers = 3},
                             {.gather = 2, .placement = compact},
                             {.gather = 2, .placement = scatter},
                             {.ghost_layers = 2, .gather = 3, .placement = stride}}) {
    graph.elements_per_vertex = 40;
    const Solved solved = expect_solved(model, b, two_level(graph));
    EXPECT_NEAR(solved.iterations, direct.iterations, 0.2 * direct.iterations);
    for (Index row = 0; row < model.size(); ++row) ASSERT_NEAR(solved.x[row], direct.x[row], 1e-5);
  }
}

TEST(TwoLevel, ALargerGraphTakesFewerIterations) {
  const Model cube = Model::grounded_cube(20);
  const Values b = noise(cube.size());
  const int jacobi = expect_solved(cube, b, {.method = PressureMethod::jacobi}).iterations;
  const int coarse = expect_solved(cube, b, two_level({.elements_per_vertex = 400})).iterations;
  const int fine = expect_solved(cube, b, two_level({.elements_per_vertex = 50})).iterations;
  EXPECT_LT(coarse, 0.7 * jacobi);
  EXPECT_LT(fine, 0.7 * coarse);
}

TEST(TwoLevel, TakesOneVertexOrMoreThanThereAreRows) {
  const Model model = Model::grid({5, 5, 5}).append(Model::grounded_cube(4));
  for (const int elements : {1, 1000000})
    for (const auto method : {GraphMethod::direct, GraphMethod::pcg})
      expect_solved(model, model.some_right_hand_side(),
                    two_level({.elements_per_vertex = elements, .method = method}));
}

TEST(TwoLevel, PlacementChoosesTheRanksThatGather) {
  const Ownership spread(world(), 10);
  const int rank = world().rank();
  const int groups = divide_up(world().size(), 2);
  EXPECT_EQ(gathered_ownership(world(), spread, 2, Placement::stride).count() > 0, rank % 2 == 0);
  EXPECT_EQ(gathered_ownership(world(), spread, 2, Placement::compact).count() > 0, rank < groups);
  const Ownership scattered = gathered_ownership(world(), spread, 2, Placement::scatter);
  EXPECT_EQ(scattered.total(), spread.total());
  EXPECT_EQ(world().sum(scattered.count() > 0 ? 1 : 0), groups);
  if (world().sum(world().node().is_root() ? 1 : 0) <= groups) {
    EXPECT_TRUE(world().node().any(scattered.count() > 0)) << "each node takes a group";
  }
}

TEST(TwoLevel, OptionsAreSetByName) {
  PressureOptions options;
  set_option(options, "graph_solver", "pipelined");
  set_option(options, "gather", "4");
  EXPECT_EQ(options.graph.method, GraphMethod::pipelined);
  EXPECT_EQ(options.graph.gather, 4);
  EXPECT_CONTAINS(failure_of([&] { set_option(options, "gahter", "4"); }), "'gather'");
  EXPECT_CONTAINS(failure_of([&] { set_option(options, "gather", "0"); }), "from 1");
}

}  // namespace
}  // namespace thalweg::test
