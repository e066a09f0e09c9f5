#include "flow/box_flow.hpp"

namespace thalweg::test {
namespace {

INSTANTIATE_TEST_SUITE_P(Flow, EveryElement, ::testing::ValuesIn(mesh_kinds),
                         [](const auto& kind) { return kind.param.name; });

/// Taylor's decaying vortices, carried by a uniform stream; viscosity 0.05.
VectorExpression drifting_vortices() {
  return formulas("1 + sin(pi*(x-t))*cos(pi*(y-0.5*t))*exp(-0.1*pi^2*t)",
                  "0.5 - cos(pi*(x-t))*sin(pi*(y-0.5*t))*exp(-0.1*pi^2*t)");
}

/// Ethier and Steinman 1994, with a = pi/4 and d = pi/2; viscosity 0.2.
VectorExpression beltrami_flow() {
  const auto component = [](char x, char y, char z) {
    return fmt::format(
        "-pi/4 * (exp(pi/4*{0})*sin(pi/4*{1} + pi/2*{2}) + exp(pi/4*{2})*cos(pi/4*{0} + pi/2*{1}))"
        "* exp(-0.2*pi^2/4*t)",
        x, y, z);
  };
  return formulas(component('x', 'y', 'z'), component('y', 'z', 'x'), component('z', 'x', 'y'));
}

TEST_P(EveryElement, ConvergesInSpaceAtSecondOrder) {
  ONE_RANK_ONLY();
  const VectorExpression exact = is_3d() ? beltrami_flow() : drifting_vortices();
  const auto error = [&](GlobalIndex cells) {
    BoxCase setup = box(cells, "iiiiii", exact);
    setup.flow.fluid.viscosity = is_3d() ? 0.2 : 0.05;
    setup.flow.initial.velocity = exact;
    setup.flow.pressure = {};
    return BoxFlow(setup).run_to(0.2).error("velocity", exact);
  };
  const GlobalIndex coarse = is_3d() ? 8 : 24;
  EXPECT_GT(observed_order(error(coarse), error(2 * coarse)), 1.8);
}

TEST_P(EveryElement, KeepsUniformFlowToRoundOff) {
  const VectorExpression stream = {1, 0.3, is_3d() ? -0.2 : 0};
  for (const char* sides : {"pppppp", "ioiiii"}) {
    BoxCase setup = box(6, sides, stream);
    setup.flow.fluid.viscosity = 0.01;
    setup.flow.initial.velocity = stream;
    EXPECT_LT(BoxFlow(setup).run_steps(10).error("velocity", stream), 1e-12) << sides;
  }
}

TEST_P(EveryElement, BalancesFluxesAtEveryNode) {
  BoxCase setup = box(6, "iowsws", {1});
  setup.flow.fluid.viscosity = 0.01;
  BoxFlow run(setup);
  for (int step = 0; step < 4; ++step) {
    EXPECT_LT(run.figure("flux_imbalance_max"), 1e-8);
    run.flow.advance(step == 2 ? run.flow.time() + 1e-4 : HUGE_VAL);
  }
}

// Chebyshev iteration blows up on any mode past its bound on the eigenvalues, and noise holds all modes.
TEST_P(EveryElement, AStiffStepDampsNoise) {
  const std::string noise = "1e-6 * sin(1e5 * (x + 2*y*y + 3*z*x))";
  BoxCase setup = box(6, "wwssww");
  setup.flow.fluid.viscosity = 1e3;
  setup.flow.les.model = SubgridModel::smagorinsky;
  setup.flow.initial.velocity = formulas(noise, noise);
  // The scalar has only the eddy diffusivity, which varies from node to node.
  setup.flow.scalars = {
      {.name = "c", .turbulent_schmidt = 1e-12, .scheme = ScalarScheme::central, .initial = formula(noise)}};
  setup.flow.step.dt = 0.01;
  BoxFlow run(setup);
  const double speed = run.error("velocity", {}), size = run.error("c", {});
  run.run_steps(1);
  EXPECT_LT(run.error("velocity", {}), 0.4 * speed);
  EXPECT_LT(run.error("c", {}), 0.6 * size);
}

TEST_P(EveryElement, GainsNoEnergyBetweenSlipWalls) {
  ONE_RANK_ONLY();
  BoxCase setup = box(is_3d() ? 10 : 24, "ssyyss");
  setup.flow.initial.velocity = cellular_swirl();
  BoxFlow run(setup);
  EXPECT_GE(run.run_steps(15).figure("energy_loss_rate_min"), 0);
  EXPECT_GT(run.figure("kinetic_energy"), 0.2);
}

BoxCase vortices_on_triangles(double viscosity) {
  BoxCase setup = BoxCase({32, 32}, BoxElement::tri, 0.2).sides("pppp");
  setup.mesh.box->max = {2, 2, 1};
  setup.flow.fluid.viscosity = viscosity;
  setup.flow.initial.velocity = formulas("1 + sin(pi*x)*cos(pi*y) + 0.5*sin(pi*y)", "0.5 - cos(pi*x)*sin(pi*y)");
  return setup;
}

void expect_second_order_in_time(BoxCase setup, double dt, double end, const std::string& field = "velocity") {
  const auto result = [&](double step) {
    setup.flow.step.dt = step;
    return BoxFlow(setup).run_to(end).whole(field);
  };
  const auto reference = result(dt / 32);
  double coarse = rms_difference(result(dt), reference);
  for (const double step : {dt / 2, dt / 4}) {
    const double fine = rms_difference(result(step), reference);
    EXPECT_GT(observed_order(coarse, fine), 1.8) << step;
    coarse = fine;
  }
}

TEST(Time, ConvergesAtSecondOrder) {
  ONE_RANK_ONLY();
  expect_second_order_in_time(vortices_on_triangles(0.01), 0.02, 0.4);
}

TEST(Time, ConvergesAtSecondOrderWithImplicitDiffusion) {
  ONE_RANK_ONLY();
  BoxCase setup = vortices_on_triangles(0.1);
  setup.flow.step.diffusion = Diffusion::always_implicit;
  expect_second_order_in_time(setup, 0.02, 0.4);
}

TEST(Time, ConvergesAtSecondOrderWithMovingBoundaries) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({24, 24}, BoxElement::tri, 0.2).sides("iiii", drifting_vortices());
  setup.flow.fluid.viscosity = 0.01;
  setup.flow.initial.velocity = drifting_vortices();
  expect_second_order_in_time(setup, 0.01, 0.2);
}

TEST(Time, InviscidLossFallsWithTheStep) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({12, 12, 12}, BoxElement::tet, 0.2).sides("pppppp");
  setup.mesh.box->max = {2, 2, 2};
  setup.flow.initial.velocity = formulas("sin(pi*x)*cos(pi*y)*cos(pi*z)", "-cos(pi*x)*sin(pi*y)*cos(pi*z)");
  const auto loss = [&](const StepSettings& step) {
    setup.flow.step = step;
    BoxFlow run(setup);
    const double start = run.flow.last_step().kinetic_energy;
    EXPECT_GE(run.run_to(1).figure("energy_loss_rate_min"), 0);
    return 1 - run.figure("kinetic_energy") / start;
  };
  EXPECT_GT(observed_order(loss({}), loss({.safety = 0.25}), 4), 0.4);
  EXPECT_GT(observed_order(loss({.dt = 0.1}), loss({.dt = 0.025}), 4), 0.1);
}

// The stages of the velocity are in single precision and those of a scalar in double; both diffuse the same wave.
TEST(Time, AVeryStiffStepLosesNothingToSinglePrecision) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({400, 3}).sides("pppp");
  setup.flow.fluid.viscosity = 1;
  setup.flow.initial.velocity = formulas("0", "1e-6*sin(2*pi*x)");
  setup.flow.scalars = {
      {.name = "c", .diffusivity = 1, .scheme = ScalarScheme::central, .initial = formula("1e-6*sin(2*pi*x)")}};
  setup.flow.step.dt = 0.005;
  BoxFlow run(setup);
  const std::vector<double> velocity = run.run_steps(4).whole("velocity"), scalar = run.whole("c");
  for (std::size_t node = 0; node < scalar.size(); ++node) ASSERT_NEAR(velocity[3 * node + 1], scalar[node], 1e-11);
  EXPECT_LT(run.error("c", {formula("1e-6*sin(2*pi*x)*exp(-4*pi^2*t)")}), 1e-9);
}

TEST(Time, AStepThatWouldNeverEndIsRefused) {
  BoxCase setup = BoxCase({8, 8}).sides("wwww");
  setup.flow.step.dt = 1;
  setup.flow.scalars = {{.name = "c", .diffusivity = 1e4, .scheme = ScalarScheme::bounded}};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_steps(1); }, ExitCode::solve_failed), "substeps");
  setup.flow.scalars = {{.name = "c", .diffusivity = 1e20, .scheme = ScalarScheme::central}};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_steps(1); }, ExitCode::solve_failed), "implicit diffusion");
}

TEST(Time, StepsCutToAHundredthMakeNoSpike) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({24, 12}, BoxElement::tri, 0.2).sides("ioww", {formula("6*y*(1-y)")});
  setup.flow.fluid.viscosity = 0.01;
  setup.flow.pressure = {};
  setup.flow.forces = {{.name = "all", .boundaries = {"ymin", "ymax"}}};
  BoxFlow run(setup);
  const auto pressure = run.run_to(3).whole("pressure");
  const double drag = run.figure("forces.all.fx"), dt = run.flow.last_step().dt;
  const double scale = rms_difference(pressure, std::vector<double>(pressure.size()));
  for (const double length : {0.01, 0.01, 1.0, 1e-6, 1.0}) {
    run.flow.advance(run.flow.time() + length * dt);
    EXPECT_LT(rms_difference(run.whole("pressure"), pressure), 0.01 * scale) << length;
    EXPECT_NEAR(run.figure("forces.all.fx"), drag, 0.005 * drag) << length;
  }
}

TEST(Time, ImplicitDiffusionLetsConvectionSetTheStep) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({8, 32}).sides("ppww");
  setup.mesh.box->stretch = {0, 2, 0};
  setup.flow.fluid = {.viscosity = 0.02, .bulk_velocity = Vector{1, 0, 0}};
  BoxFlow run(setup);
  EXPECT_GT(run.run_to(20).run_steps(2).figure("cfl"), 2.4);
  EXPECT_LT(run.error("velocity", {formula("6*y*(1-y)")}), 5e-3);
  EXPECT_NEAR(run.figure("bulk_velocity"), 1, 1e-6);
}

TEST(Time, FollowsAnOscillatingWallAtTheDefaultStep) {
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

TEST(Time, AStepFarTooLargeNamesStepAndPlaceAndKeepsTheState) {
  BoxCase setup = vortices_on_triangles(0.01);
  setup.flow.step.dt = 1;
  BoxFlow run(setup);
  const auto before = run.whole("velocity");
  const std::string message = failure_of([&] { run.flow.advance(); }, ExitCode::solve_failed);
  EXPECT_CONTAINS(message, "step 1, from t = 0: the time step 1 is too large");
  EXPECT_CONTAINS(message, " at (");
  EXPECT_EQ(run.whole("velocity"), before);
}

TEST(Time, FollowsItsDriversFromRestAtAnyViscosity) {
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

TEST(Time, AJumpAtAnInletShortensAnAutomaticStepAndFailsAFixedOneInTime) {
  BoxCase setup = BoxCase({8, 8}).sides("ioss", {formula("t > 1 ? 100 : 1")});
  BoxFlow automatic(setup);
  while (automatic.flow.time() < 1.05) ASSERT_LT(automatic.run_steps(1).flow.last_step().cfl, 10);
  setup.flow.step.dt = 0.1;
  BoxFlow fixed(setup);
  EXPECT_CONTAINS(failure_of([&] { fixed.run_to(2); }, ExitCode::solve_failed), "CFL number would be");
  EXPECT_LT(fixed.error("velocity", {1}), 0.01);
}

TEST(Time, NeverGoesOnWithAnUnconvergedPressure) {
  BoxCase setup = vortices_on_triangles(0.01);
  setup.flow.pressure.solver = {.method = PressureMethod::jacobi, .max_iterations = 3};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_steps(1); }, ExitCode::solve_failed), "no convergence");
}

}  // namespace
}  // namespace thalweg::test
