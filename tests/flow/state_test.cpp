#include "flow/sample_flows.hpp"

namespace thalweg::test {
namespace {

/// Between them, the two variants launch every kernel.
BoxCase busy_duct(bool second_variant) {
  BoxCase setup = BoxCase({6, 5, 4}, BoxElement::mixed, 0.2).sides("iowwsy", {formula("1 + 0.2*sin(9*t + y)")});
  FlowSettings& flow = setup.flow;
  flow.fluid = {.viscosity = 0.01, .body_force = formulas("0", "0.1*x*cos(t)")};
  flow.initial.velocity = cellular_swirl();
  flow.pressure.rtol = 1e-11;
  flow.les.model = second_variant ? SubgridModel::dynamic_smagorinsky : SubgridModel::wale;
  flow.convection = {.fourth_order = second_variant, .damping = 0.1};
  flow.step = {.dt = 0.02, .diffusion = second_variant ? Diffusion::always_implicit : Diffusion::automatic};
  flow.scalars = {
      {.name = "c", .diffusivity = 0.01, .initial = formula("y"), .source = formula("x"), .buoyancy = {0, 1, 0}}};
  if (second_variant) flow.scalars[0].scheme = ScalarScheme::fourth_order;
  setup.side("xmin").scalars["c"] = formula("y + t");
  setup.side("xmin").turbulence = {0.05, 0.3};
  setup.side("ymin").wall_law = true;
  setup.side("ymax").velocity = {formula("x * (1 - x) * z * t")};
  flow.forces = {{.name = "floor", .boundaries = {"ymin"}}};
  flow.probes = {{.name = "a", .at = {0.5, 0.5, 0.5}}, {.name = "b", .at = {0.9, 0.1, 0.3}}};
  flow.statistics.emplace();
  return setup;
}

void expect_alike(BoxFlow& run, BoxFlow& other, double tolerance) {
  for (const auto& names : {run.flow.state_field_names(), run.flow.derived_field_names()})
    for (const std::string& name : names)
      EXPECT_LE(rms_difference(run.whole(name), other.whole(name)), tolerance) << name;
  const auto figures = run.flow.summary(), others = other.flow.summary();
  for (std::size_t k = 0; k < figures.size(); ++k) {
    if (std::isnan(figures[k].value) && std::isnan(others.at(k).value)) continue;
    if (tolerance > 0 && figures[k].name() == "pressure_iterations_mean") continue;
    EXPECT_NEAR(figures[k].value, others.at(k).value, tolerance) << figures[k].name();
  }
}

TEST(State, RestoringGivesTheBitsOfAnUnbrokenRun) {
  for (const bool variant : {false, true}) {
    BoxCase setup = busy_duct(variant);
    setup.flow.step.dt.reset();
    setup.flow.pressure = {};
    BoxFlow unbroken(setup), resumed(setup);
    resumed.flow.restore(unbroken.run_steps(3).flow.save());
    expect_alike(unbroken, resumed, 0);
    expect_alike(unbroken.run_steps(3), resumed.run_steps(3), 0);
  }
}

TEST(State, ForceStatisticsFollowANewDensityAndStartAgainOnOtherBoundaries) {
  BoxCase setup = BoxCase({8, 8}).sides("ioww", {1});
  setup.flow.fluid.viscosity = 0.1;
  setup.flow.forces = {{.name = "f", .boundaries = {"ymin"}}};
  BoxFlow unbroken(setup);
  const FlowState state = unbroken.run_steps(30).flow.save();
  unbroken.run_steps(3);
  setup.flow.fluid.density = 1000;
  BoxFlow denser(setup);
  denser.flow.restore(state);
  EXPECT_NEAR(denser.run_steps(3).figure("forces.f.cd_mean"), unbroken.figure("forces.f.cd_mean"), 1e-12);
  setup.flow.forces[0].boundaries = {"ymin", "ymax"};
  BoxFlow wider(setup);
  wider.flow.restore(state);
  EXPECT_NEAR(wider.run_steps(3).figure("forces.f.cd_min") / unbroken.figure("forces.f.cd"), 2, 0.05);
}

TEST(State, AnyNumberOfRanksAgreesWithOne) {
  if (world().size() == 1) GTEST_SKIP();
  for (const bool variant : {false, true}) {
    BoxFlow shared(busy_duct(variant)), alone(busy_duct(variant), Communicator());
    expect_alike(shared.run_steps(5), alone.run_steps(5), 1e-7);
  }
}

TEST(State, ASteadyFlowIsRestoredAsSteadyUnlessTheCaseAsksForMore) {
  BoxCase setup = BoxCase({4, 4}).sides("ioww", {1});
  setup.flow.fluid.viscosity = 0.1;
  setup.flow.step.steady = 0.1;
  BoxFlow run(setup);
  while (!run.flow.last_step().steady) run.flow.advance();
  for (const double steady : {0.1, 1e-9}) {
    setup.flow.step.steady = steady;
    BoxFlow resumed(setup);
    resumed.flow.restore(run.flow.save());
    EXPECT_EQ(resumed.flow.last_step().steady, steady == 0.1);
  }
}

TEST(State, ARestoredFlowTakesChangedBoundaryValues) {
  BoxCase setup = BoxCase({8, 8}).sides("ioss", {1});
  const FlowState state = BoxFlow(setup).run_steps(2).flow.save();
  setup.side("xmin").velocity = {1.2};
  BoxFlow resumed(setup);
  resumed.flow.restore(state);
  EXPECT_NEAR(resumed.run_steps(1).figure("boundaries.xmax.inflow"), -1.2, 1e-9);
}

TEST(State, FluxesOfAnotherMeshAreRefused) {
  BoxFlow run(BoxCase({4, 4}).sides("wwww"));
  FlowState state = run.flow.save();
  state.pairs.at("flux").push_back(0);
  EXPECT_CONTAINS(failure_of([&] { run.flow.restore(state); }), "'flux' does not fit");
}

TEST(State, AForceAddedAtARestartIsAveragedFromThere) {
  BoxCase setup = BoxCase({6, 6}).sides("ioww", {1});
  setup.flow.fluid.viscosity = 0.01;
  setup.flow.step.dt = 0.05;
  setup.flow.statistics.emplace();
  const FlowState state = BoxFlow(setup).run_steps(6).flow.save();
  setup.flow.forces = {{.name = "floor", .boundaries = {"ymin"}}};
  BoxFlow resumed(setup), again(setup);
  resumed.flow.restore(state);
  const double first = resumed.run_steps(1).figure("forces.floor.fx");
  again.flow.restore(resumed.flow.save());
  const double second = again.run_steps(1).figure("forces.floor.fx");
  EXPECT_NEAR(again.figure("forces.floor.fx_mean"), (first + second) / 2, 1e-14);
}

TEST(State, AModelTurnedOnAtARestartSeesTheRestoredVelocity) {
  BoxCase setup = BoxCase({6, 6}).sides("wwww");
  setup.flow.initial.velocity = cellular_swirl();
  const FlowState state = BoxFlow(setup).flow.save();
  setup.flow.les.model = SubgridModel::smagorinsky;
  BoxFlow from_the_start(setup);
  setup.flow.initial.velocity = {};
  BoxFlow resumed(setup);
  resumed.flow.restore(state);
  EXPECT_GT(std::ranges::max(resumed.whole("eddy_viscosity")), 0);
  EXPECT_EQ(resumed.whole("eddy_viscosity"), from_the_start.whole("eddy_viscosity"));
}

TEST(State, StatisticsThatHaveNotStartedGiveNoFigures) {
  BoxCase setup = BoxCase({4, 4}).sides("ioss", {1});
  setup.flow.initial.velocity = {1};
  setup.flow.statistics = {{.start = 0.5}};
  setup.flow.plane_averages = {{.name = "across", .axis = 1}};
  BoxFlow run(setup);
  EXPECT_TRUE(std::isnan(run.run_to(0.4).figure("plane_averages.across.mean_u_max")));
  EXPECT_NEAR(run.figure("plane_averages.across.u_max"), 1, 1e-9);
  EXPECT_NEAR(run.run_to(0.6).figure("plane_averages.across.mean_u_max"), 1, 1e-9);
}

}  // namespace
}  // namespace thalweg::test
