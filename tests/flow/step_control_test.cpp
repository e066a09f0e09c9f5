#include "flow/sample_flows.hpp"

namespace thalweg::test {
namespace {

TEST(StepControl, AStepThatWouldNeverEndIsRefused) {
  BoxCase setup = BoxCase({8, 8}).sides("wwww");
  setup.flow.step.dt = 1;
  setup.flow.scalars = {{.name = "c", .diffusivity = 1e4, .scheme = ScalarScheme::bounded}};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_steps(1); }, ExitCode::solve_failed), "substeps");
  setup.flow.scalars = {{.name = "c", .diffusivity = 1e20, .scheme = ScalarScheme::central}};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_steps(1); }, ExitCode::solve_failed), "implicit diffusion");
}

TEST(StepControl, ImplicitDiffusionLetsConvectionSetTheStep) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({8, 32}).sides("ppww");
  setup.mesh.box->stretch = {0, 2, 0};
  setup.flow.fluid = {.viscosity = 0.02, .bulk_velocity = Vector{1, 0, 0}};
  BoxFlow run(setup);
  EXPECT_GT(run.run_to(20).run_steps(2).figure("cfl"), 2.4);
  EXPECT_LT(run.error("velocity", {formula("6*y*(1-y)")}), 5e-3);
  EXPECT_NEAR(run.figure("bulk_velocity"), 1, 1e-6);
}

TEST(StepControl, FollowsAnOscillatingWallAtTheDefaultStep) {
  ONE_RANK_ONLY();
  const VectorExpression stokes_layer = {formula("exp(-10*y) * sin(2*t - 10*y)")};
  BoxCase setup = BoxCase({4, 64}).sides("ppww");
  setup.mesh.box->stretch = {0, 1.5, 0};
  setup.side("ymin").velocity = setup.flow.initial.velocity = stokes_layer;
  setup.flow.fluid.viscosity = 0.01;
  setup.flow.forces = {{.name = "wall", .boundaries = {"ymin"}}};
  BoxFlow run(setup);
  EXPECT_LT(run.run_to(4).error("velocity", stokes_layer), 1e-3);
  EXPECT_NEAR(run.figure("forces.wall.fx"), -0.1 * (std::sin(8) + std::cos(8)), 1e-3);
}

TEST(StepControl, AStepFarTooLargeNamesStepAndPlaceAndKeepsTheState) {
  BoxCase setup = vortices_on_triangles(0.01);
  setup.flow.step.dt = 1;
  BoxFlow run(setup);
  const auto before = run.whole("velocity");
  const std::string message = failure_of([&] { run.flow.advance(); }, ExitCode::solve_failed);
  EXPECT_CONTAINS(message, "step 1, from t = 0: the time step 1 is too large");
  EXPECT_CONTAINS(message, " at (");
  EXPECT_EQ(run.whole("velocity"), before);
}

TEST(StepControl, FollowsItsDriversFromRestAtAnyViscosity) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({8, 8}).sides("ioss", {formula("sin(pi*t)^2")});
  setup.flow.fluid.viscosity = 1e-6;
  setup.flow.scalars = {{.name = "c"}};
  setup.side("xmin").scalars["c"] = 1;
  EXPECT_GT(BoxFlow(setup).run_to(3).figure("scalars.c.min"), 0.8);
  BoxCase still = BoxCase({8, 8}).sides("wwww");
  still.flow.fluid.viscosity = 1e-6;
  still.flow.scalars = {{.name = "c", .source = formula("cos(2*pi*t)")}};
  EXPECT_LT(BoxFlow(still).run_to(10.25).error("c", {0.5 / std::numbers::pi}), 5e-3);
}

TEST(StepControl, APulseCountsInFullHoweverBrief) {
  ONE_RANK_ONLY();
  for (const auto& [pulse, area] : {std::pair{"(t > 5) * (t < 5.2)", 0.2},
                                    {"(t >= 3) * (t <= 3.001)", 0.001},
                                    {"abs(t - 7) < 0.05", 0.1},
                                    {"t > 6", 4},
                                    {"floor(t / 4)", 8}}) {
    BoxCase setup = BoxCase({4, 4}).sides("ppss");
    setup.flow.fluid = {.viscosity = 1e-3, .body_force = {formula(pulse)}};
    setup.flow.scalars = {{.name = "c", .source = formula(pulse)}};
    BoxFlow run(setup);
    // The first run ends on a jump.
    EXPECT_LT(run.run_to(6).run_to(10).error("c", {area}), 5e-3 * area) << pulse;
    EXPECT_LT(run.error("velocity", {area}), 5e-3 * area) << pulse;
  }
}

TEST(StepControl, AJumpAtAnInletLeavesAUniformFlowUniformAndWithoutPressure) {
  ONE_RANK_ONLY();
  for (const char* speed : {"1 + 0.5 * (t > 0.3)", "t > 0", "1 + 0.5 * (sin(20 * t) > 0)", "1 + (t >= 0.5)"}) {
    for (const std::optional<double> dt : {std::optional<double>(), {0.02}}) {
      BoxCase setup = BoxCase({16, 8}).sides("ioss", {formula(speed)});
      setup.flow.fluid.viscosity = 1e-3;
      setup.flow.step.dt = dt;
      BoxFlow run(setup);
      while (run.flow.time() < 0.5) {
        run.flow.advance(0.5);
        ASSERT_LT(run.error("velocity", {formula(speed)}), 0.15) << speed << " at " << run.flow.time();
        ASSERT_LT(run.error("pressure", {}), 5) << speed << " at " << run.flow.time();
      }
    }
  }
}

TEST(StepControl, APulseAtOneNodeIsNeitherSkippedNorForestalled) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({32, 32}).sides("wwww");
  setup.flow.fluid.viscosity = 1e-3;
  setup.flow.step.steady = 1e-3;
  setup.flow.scalars = {
      {.name = "c", .source = formula("1024 * (t > 5) * (t < 5.01) * (abs(x - 0.5) + abs(y - 0.5) < 0.01)")}};
  BoxFlow run(setup);
  while (!run.flow.last_step().steady && run.flow.time() < 100) run.flow.advance();
  EXPECT_NEAR(run.figure("scalars.c.mean"), 0.01, 5e-5);
}

TEST(StepControl, AWallsJumpMisleadsNeitherTheBulkForcingNorTheStatistics) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({4, 16}).sides("ppww");
  setup.flow.fluid = {.viscosity = 0.01, .bulk_velocity = Vector{1, 0, 0}};
  setup.flow.initial.velocity = {formula("6 * y * (1 - y)")};
  setup.side("ymax").velocity = {formula("t > 1")};
  BoxFlow channel(setup);
  while (channel.flow.time() < 2) ASSERT_NEAR(channel.run_steps(1).figure("bulk_velocity"), 1, 0.05);

  BoxCase plug = BoxCase({8, 4}).sides("ioss", {formula("1 + (t > 1)")});
  plug.flow.statistics.emplace();
  EXPECT_LT(BoxFlow(plug).run_to(2).error("pressure_variance", {}), 0.1);
}

TEST(StepControl, AWallThatMovesBrieflyGivesTheFluidItsMomentum) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({4, 64}).sides("ppww");
  setup.flow.fluid.viscosity = 1e-2;
  setup.side("ymin").velocity = {formula("(t > 5) * (t < 5.1)")};
  // The difference of two of Stokes's first problems, 0.95 and 1.05 old.
  const auto pulse = formula("erf(y / sqrt(0.038)) - erf(y / sqrt(0.042))");
  EXPECT_LT(BoxFlow(setup).run_to(6.05).error("velocity", {pulse}), 2e-4);
}

TEST(StepControl, AFlowIsNotSteadyWhileAChangeIsStillToCome) {
  ONE_RANK_ONLY();
  for (const char* speed : {"t > 20", "min(1, max(0, t - 20))", "1 + exp(-(t - 21)^2)", "t < 20 ? sin(9 * t) > 0 : 1",
                            "1 + (t > 20) * (t < 20.001)", "1 + exp(-t)", "exp(t - 20) / (1 + exp(t - 20))"}) {
    BoxCase setup = BoxCase({4, 8}).sides("ppww");
    setup.flow.fluid.viscosity = 1;
    setup.flow.step.steady = 1e-6;
    setup.side("ymax").velocity = {formula(speed)};
    BoxFlow run(setup);
    while (!run.flow.last_step().steady && run.flow.time() < 100) run.flow.advance();
    EXPECT_TRUE(run.flow.last_step().steady) << speed;
    EXPECT_GT(run.flow.time(), 10) << speed;
    EXPECT_LT(run.error("velocity", {formula("y")}), 1e-5) << speed;
  }
}

TEST(StepControl, AJumpAtAnInletShortensAnAutomaticStepAndFailsAFixedOneInTime) {
  BoxCase setup = BoxCase({8, 8}).sides("ioss", {formula("t > 1 ? 100 : 1")});
  BoxFlow automatic(setup);
  while (automatic.flow.time() < 1.05) ASSERT_LT(automatic.run_steps(1).flow.last_step().cfl, 10);
  setup.flow.step.dt = 0.1;
  BoxFlow fixed(setup);
  EXPECT_CONTAINS(failure_of([&] { fixed.run_to(2); }, ExitCode::solve_failed), "CFL number would be");
  EXPECT_LT(fixed.error("velocity", {1}), 0.01);
}

TEST(StepControl, NeverGoesOnWithAnUnconvergedPressure) {
  BoxCase setup = vortices_on_triangles(0.01);
  setup.flow.pressure.solver = {.method = PressureMethod::jacobi, .max_iterations = 3};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_steps(1); }, ExitCode::solve_failed), "no convergence");
}

}  // namespace
}  // namespace thalweg::test
