#include "flow/sample_flows.hpp"

namespace thalweg::test {
namespace {

BoxCase carried_scalar(GlobalIndex cells, BoxElement element, ScalarScheme scheme, const Expression& initial) {
  BoxCase setup = BoxCase({cells, cells}, element).sides("pppp");
  setup.flow.initial.velocity = {1, 0.5};
  setup.flow.scalars = {{.name = "c", .scheme = scheme, .initial = initial}};
  return setup;
}

TEST(Scalars, SchemesShowTheirOrder) {
  ONE_RANK_ONLY();
  const Expression wave = formula("sin(2*pi*(x-t)) * cos(2*pi*(y-0.5*t))");
  for (const BoxElement element : {BoxElement::quad, BoxElement::tri}) {
    for (const auto& [scheme, order] :
         {std::pair{ScalarScheme::fourth_order, 3.5}, {ScalarScheme::central, 1.9}, {ScalarScheme::bounded, 1.7}}) {
      const auto error = [&, scheme = scheme](GlobalIndex cells) {
        return BoxFlow(carried_scalar(cells, element, scheme, wave)).run_to(1).error("c", {wave});
      };
      EXPECT_GT(observed_order(error(32), error(64)), order);
    }
  }
}

TEST_P(EveryElement, ABoundedScalarKeepsItsBoundsAndItsAmount) {
  BoxCase setup = box(is_3d() ? 6 : 20, "ssssss");
  setup.flow.initial.velocity = cellular_swirl();
  setup.flow.scalars = {{.name = "c", .diffusivity = 1e-3, .initial = formula("x + 0.3*y < 0.6")}};
  BoxFlow run(setup);
  const double amount = run.figure("scalars.c.mean");
  for (int step = 0; step < 10; ++step) {
    EXPECT_GE(run.run_steps(1).figure("scalars.c.min"), -1e-15);
    EXPECT_LE(run.figure("scalars.c.max"), 1 + 1e-15);
  }
  EXPECT_NEAR(run.figure("scalars.c.mean"), amount, 1e-8);
}

TEST(Scalars, ConductionWithASourceHasItsProfileAndWallFlux) {
  ONE_RANK_ONLY();
  for (const ScalarScheme scheme : {ScalarScheme::bounded, ScalarScheme::central}) {
    BoxCase setup = BoxCase({4, 16}).sides("ppww");
    setup.flow.fluid.viscosity = 0.1;
    setup.flow.scalars = {{.name = "T", .diffusivity = 0.5, .scheme = scheme, .source = 4}};
    setup.side("ymin").scalars["T"] = 0;
    setup.side("ymax").scalars["T"] = formula("min(t, 1)");
    BoxFlow run(setup);
    EXPECT_LT(run.run_to(5).error("T", {formula("y + 4*y*(1-y)")}), 1e-6);
    EXPECT_NEAR(run.figure("scalars.T.flux.ymin"), -2.5, 1e-5);
  }
}

TEST(Scalars, ASourceThatTurnsBadFailsAndKeepsTheState) {
  BoxCase setup = carried_scalar(8, BoxElement::quad, ScalarScheme::bounded, 1);
  setup.flow.scalars[0].source = formula("sqrt(0.3 - t)");
  BoxFlow run(setup);
  EXPECT_CONTAINS(failure_of([&] { run.run_to(1); }, ExitCode::solve_failed),
                  "test: the formula has no finite value at (");
  EXPECT_LT(run.error("c", {1}), 0.2);
}

TEST(Scalars, GravityWavesLimitTheStepOfAFluidAtRest) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({16, 16}).sides("ppss");
  setup.flow.scalars = {{.name = "b",
                         .scheme = ScalarScheme::central,
                         .initial = formula("y + 1e-3*sin(2*pi*x)*sin(pi*y)"),
                         .buoyancy = {0, 100, 0}}};
  BoxFlow run(setup);
  EXPECT_LT(run.run_to(5).error("b", {formula("y")}), 2e-3);
}

}  // namespace
}  // namespace thalweg::test
