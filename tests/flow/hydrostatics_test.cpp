// Flows under loads that the pressure holds up, at the default tolerance.
#include "flow/box_flow.hpp"

namespace thalweg::test {
namespace {

TEST(Hydrostatics, GravityLeavesAClosedBoxAtRest) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({12, 12}, BoxElement::tri, 0.2).sides("wwws");
  setup.flow.fluid = {.viscosity = 1e-3, .body_force = {0, -9.81}};
  BoxFlow run(setup);
  EXPECT_LT(run.run_to(1).error("velocity", {}), 1e-4);
  EXPECT_LT(run.error("pressure", {formula("9.81 * (0.5 - y)")}), 0.02);
}

TEST_P(EveryElement, GravityChangesOnlyThePressureOfASlowFlow) {
  BoxCase setup = box(is_3d() ? 5 : 12, "wwwwww");
  setup.flow.pressure = {};
  setup.flow.fluid.viscosity = 1e-6;
  setup.flow.step.dt = 500;
  setup.side("ymax").velocity = {1e-4};
  const auto weightless = BoxFlow(setup).run_steps(10).whole("velocity");
  setup.flow.fluid.body_force = {1, -9.81};
  EXPECT_LT(rms_difference(BoxFlow(setup).run_steps(10).whole("velocity"), weightless), 1e-7);
}

TEST(Hydrostatics, StillWaterUnderAnOutletKeepsItsDyeInPlace) {
  BoxCase setup = BoxCase({16, 16}, BoxElement::tri).sides("wwwo");
  setup.flow.pressure = {};
  setup.flow.fluid = {.viscosity = 1e-6, .body_force = {0, -9.81}};
  setup.flow.scalars = {{.name = "dye", .initial = formula("y > 0.51")}};
  BoxFlow run(setup);
  EXPECT_LT(run.run_to(100).error("dye", {formula("y > 0.51")}), 1e-5);
  EXPECT_LT(run.error("pressure", {formula("9.81 * (1 - y)")}), 1e-6);
}

TEST(Hydrostatics, NewGravityLeavesAClosedBoxAtRest) {
  BoxCase setup = BoxCase({12, 12}, BoxElement::tri).sides("wwww");
  setup.flow.pressure = {};
  setup.flow.fluid = {.viscosity = 1e-3, .body_force = {0, formula("-9.81 * (t > 1)")}};
  BoxFlow switched_on(setup);
  EXPECT_LT(switched_on.run_to(2).error("velocity", {}), 5e-5);
  setup.flow.fluid.body_force = {1, -1};
  BoxFlow restarted(setup);
  restarted.flow.restore(switched_on.flow.save());
  EXPECT_LT(restarted.run_steps(2).error("velocity", {}), 5e-5);
  EXPECT_LT(restarted.error("pressure", {formula("x - y")}), 1e-5);
}

TEST(Hydrostatics, TheReferenceTemperatureOfAClosedCavityIsImmaterial) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({24, 24}).sides("wwww");
  setup.mesh.box->stretch = {1, 1, 0};
  setup.flow.pressure = {};
  setup.flow.fluid.viscosity = 0.71;
  setup.flow.scalars = {{.name = "T", .diffusivity = 1, .initial = 300.005, .buoyancy = {0, 7.1e5, 0}}};
  setup.side("xmin").scalars["T"] = 300.01;
  setup.side("xmax").scalars["T"] = 300;
  // The Nusselt number at Ra 1e4 of de Vahl Davis (1983).
  EXPECT_NEAR(BoxFlow(setup).run_to(0.6).figure("scalars.T.flux.xmin") / 0.01, 2.243, 0.02);
}

TEST(Hydrostatics, AGravityWaveWithoutViscosityDoesNotGrow) {
  ONE_RANK_ONLY();
  for (const auto& [element, jitter] : {std::pair{BoxElement::quad, 0.0}, {BoxElement::quad, 0.2}}) {
    BoxCase setup = BoxCase({16, 16}, element, jitter).sides("ppss");
    setup.flow.pressure = {};
    setup.flow.scalars = {{.name = "b",
                           .scheme = ScalarScheme::central,
                           .initial = formula("y + 1e-3*sin(4*pi*x)*sin(pi*y)"),
                           .buoyancy = {0, 1, 0}}};
    const double whole_energy = 1e-6 / 8;
    EXPECT_LT(BoxFlow(setup).run_to(500).figure("kinetic_energy"), 1.1 * whole_energy) << jitter;
  }
}

}  // namespace
}  // namespace thalweg::test
