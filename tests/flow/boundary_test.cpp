#include <algorithm>

#include "flow/box_flow.hpp"
#include "flow/slip_planes.hpp"
#include "host/setup/load_mesh.hpp"

namespace thalweg::test {
namespace {

BoxCase duct(const std::string& sides, const VectorExpression& inflow) {
  BoxCase setup = BoxCase({16, 16}).sides(sides, inflow);
  setup.flow.fluid.viscosity = 0.05;
  return setup;
}

TEST(Boundaries, PoiseuilleFlowHasItsForcesProbesAndWallShear) {
  const VectorExpression profile = {formula("6*y*(1-y)")};
  BoxCase setup = duct("ioww", profile);
  setup.flow.fluid.density = 2;
  setup.flow.initial.velocity = profile;
  setup.flow.forces = {{.name = "floor", .boundaries = {"ymin"}}};
  setup.flow.probes = {{.name = "a", .at = {0.3, 0.5, 0}}};
  setup.flow.lines = {{.name = "cut", .from = {0.5, -1, 0}, .to = {0.5, 2, 0}, .points = 13}};
  BoxFlow run(setup);
  run.run_to(5);
  EXPECT_NEAR(run.figure("forces.floor.fx"), 2 * 0.05 * 6, 0.02);
  EXPECT_NEAR(run.figure("forces.floor.fy"), -2 * 0.6 / 2, 0.01);
  EXPECT_NEAR(run.figure("probes.a.u"), 1.5, 2e-3);
  EXPECT_NEAR(run.figure("probes.a.p"), 2 * 0.6 * 0.7, 5e-3);
  EXPECT_NEAR(run.figure("lines.cut.u_max"), 1.5, 2e-3);
  EXPECT_EQ(run.flow.samples().at(0).rows.size(), 5U);
  EXPECT_LT(run.error("wall_shear", {formula("0.6 * (abs(y - 0.5) > 0.499)")}), 5e-3);
  EXPECT_LT(run.error("y_plus", {formula("sqrt(0.3) / 16 / 0.05 * (abs(y - 0.5) > 0.499)")}), 5e-3);
  EXPECT_LT(run.error("vorticity", formulas("0", "0", "12*y - 6")), 0.1);
}

TEST(Boundaries, WallsWinOverInletsInAnyOrderAndTheRealInflowIsReported) {
  BoxCase setup = duct("ioww", {1});
  BoxFlow first(setup);
  std::ranges::reverse(setup.flow.boundaries);
  EXPECT_EQ(BoxFlow(setup).run_steps(3).whole("velocity"), first.run_steps(3).whole("velocity"));
  EXPECT_NEAR(first.figure("boundaries.xmin.inflow"), 15.0 / 16, 1e-14);
}

TEST(Boundaries, AFlowRateIsMetExactlyAndLeavesAgainAtAnyTolerance) {
  BoxCase setup = BoxCase({8, 8, 8}, BoxElement::tet, 0.2).sides("iowwss");
  setup.flow.fluid.viscosity = 1e-3;
  setup.flow.pressure.rtol = 1e-2;
  setup.side("xmin").velocity.reset();
  setup.side("xmin").flow_rate = formula("2 + t");
  setup.side("xmin").turbulence = {0.1, 0.2};
  BoxFlow run(setup);
  EXPECT_NEAR(run.run_to(0.5).figure("boundaries.xmin.inflow"), 2.5, 1e-12);
  EXPECT_NEAR(run.figure("boundaries.xmax.inflow"), -2.5, 1e-11);
  EXPECT_LT(run.figure("mass_imbalance"), 1e-11);
}

TEST(Boundaries, SyntheticTurbulenceHasItsIntensity) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({3, 16, 16}).sides("iopppp", {2});
  setup.flow.fluid.viscosity = 1e-3;
  setup.side("xmin").turbulence = {0.05, 0.1};
  setup.flow.statistics.emplace();
  setup.flow.plane_averages = {{.name = "along", .axis = 0}};
  const SampleTable table = BoxFlow(setup).run_to(20).flow.samples().at(0);
  const auto at_inlet = [&](const char* name) {
    return table.rows[0][std::ranges::find(table.columns, name) - table.columns.begin()];
  };
  EXPECT_NEAR(at_inlet("mean_u"), 2, 1e-12);
  for (const char* stress : {"uu", "vv", "ww"}) EXPECT_NEAR(std::sqrt(at_inlet(stress)), 0.1, 0.015) << stress;
}

TEST(Boundaries, WithoutAnOutletInletsMustBalance) {
  EXPECT_CONTAINS(failure_of([] { BoxFlow{duct("iwww", {1})}; }), "no outlet");
  BoxCase setup = duct("iiww", {1});
  setup.side("xmax").velocity = {formula("6*y*(1-y)")};
  BoxFlow run(setup);
  EXPECT_LT(run.run_steps(5).figure("mass_imbalance"), 1e-13);
  setup.side("xmax").velocity = {formula("1 - t")};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow(setup).run_to(1); }, ExitCode::solve_failed), "no outlet");
  setup.side("xmax").velocity = {0.9};
  EXPECT_CONTAINS(failure_of([&] { BoxFlow{setup}; }), "let in 1 and let out 0.9");
}

TEST(Boundaries, BadEntriesAreRefusedByName) {
  const auto refusal = [](const std::function<void(BoxCase&)>& spoil) {
    BoxCase setup = duct("ioww", {1});
    spoil(setup);
    return failure_of([&] { BoxFlow{setup}; });
  };
  EXPECT_CONTAINS(refusal([](BoxCase& c) { c.side("ymin").name = "ymni"; }), "did you mean 'ymin'");
  EXPECT_CONTAINS(refusal([](BoxCase& c) { c.flow.boundaries.pop_back(); }), "'ymax' of box needs");
  EXPECT_CONTAINS(refusal([](BoxCase& c) { c.flow.fluid.bulk_velocity = Vector{1, 0, 0}; }), "periodic along");
  EXPECT_CONTAINS(refusal([](BoxCase& c) { c.flow.forces = {{.boundaries = {"wing"}}}; }), "no boundary 'wing'");
  EXPECT_CONTAINS(refusal([](BoxCase& c) { c.flow.probes = {{.name = "far", .at = {1.01, 0.5, 0}}}; }),
                  "'far' at (1.01, 0.5) is outside");
  EXPECT_CONTAINS(refusal([](BoxCase& c) { c.flow.initial.velocity.y = formula("1 / x"); }), "no finite value at (0,");
}

TEST(Boundaries, AStrongVortexLeavesThroughTheOutlet) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({48, 24}, BoxElement::tri, 0.2).sides("ioss", {1});
  setup.mesh.box->max = {2, 1, 1};
  setup.flow.fluid.viscosity = 1e-4;
  setup.flow.pressure = {};
  const std::string bump = "exp(-((x-1.5)^2 + (y-0.5)^2) / 0.02)";
  setup.flow.initial.velocity = formulas("1 - 100*(y-0.5)*" + bump, "100*(x-1.5)*" + bump);
  BoxFlow run(setup);
  const double start = run.flow.last_step().kinetic_energy;
  while (run.flow.time() < 3) ASSERT_LT(run.run_steps(1).flow.last_step().kinetic_energy, 1.2 * start);
  EXPECT_NEAR(run.figure("kinetic_energy"), 0.5, 0.05);
}

TEST(Boundaries, SlipAndSymmetryHoldOnTiltedPlanes) {
  BoxCase setup = BoxCase({6, 6, 6}, BoxElement::tet, 0.2).sides("ssyysy");
  setup.flow.fluid.viscosity = 0.01;
  setup.flow.initial.velocity = formulas("y - 0.5", "0.5 - x + z", "x*y");
  BoxFlow upright(setup);
  // A rotation with rational entries: its rows, over three, are (2 -1 2), (2 2 -1) and (-1 2 2).
  const auto rotate = [](const Vector& v) {
    return (1.0 / 3) * Vector{2 * v.x - v.y + 2 * v.z, 2 * v.x + 2 * v.y - v.z, -v.x + 2 * v.y + 2 * v.z};
  };
  LocalMesh mesh = load_mesh(world(), setup.mesh);
  for (Vector& point : mesh.points) point = rotate(point);
  const std::string x = "((2*x + 2*y - z)/3)", y = "((-x + 2*y + 2*z)/3)", z = "((2*x - y + 2*z)/3)";
  const auto mix = [&](int a, int b, int c) {
    return fmt::format("({3}*({1} - 0.5) + {4}*(0.5 - {0} + {2}) + {5}*{0}*{1}) / 3", x, y, z, a, b, c);
  };
  setup.flow.initial.velocity = formulas(mix(2, -1, 2), mix(2, 2, -1), mix(-1, 2, 2));
  BoxFlow tilted(std::move(mesh), setup.flow);
  std::vector<double> expected = upright.run_to(0.5).whole("velocity");
  for (std::size_t k = 0; k < expected.size(); k += 3) {
    const Vector u = rotate({expected[k], expected[k + 1], expected[k + 2]});
    for (int axis = 0; axis < 3; ++axis) expected[k + axis] = u[axis];
  }
  EXPECT_LT(rms_difference(tilted.run_to(0.5).whole("velocity"), expected), 1e-7);
  EXPECT_GT(tilted.figure("kinetic_energy"), 0.01);
}

TEST(Boundaries, ThinWedgesAndCurvedWallsKeepTheirFreedom) {
  const Vector floor = {0, -1, 0}, bent = {0.2, -1, 0}, wedge_top = {-0.05, 1, 0};
  const auto freedom = [](std::vector<Vector> first, std::vector<Vector> second, bool symmetry) {
    SlipPlanes planes;
    planes.add(first, symmetry);
    planes.add(second, symmetry);
    return planes.freedom(3);
  };
  EXPECT_EQ(freedom({floor}, {bent}, false).first, Constraints::in_plane);
  EXPECT_EQ(freedom({floor}, {bent}, true).first, Constraints::on_line);
  EXPECT_NEAR(std::abs(freedom({floor}, {wedge_top}, true).second.z), 1, 1e-15);
  EXPECT_EQ(freedom({floor, {1, 0, 0}}, {{0, 0, 1}}, false).first, Constraints::fixed);
}

TEST_P(EveryElement, RigidRotationHasNoWallShear) {
  BoxCase setup = box(5, "wwwwww");
  const VectorExpression rotation =
      is_3d() ? formulas("1e-6 * (2*z - y)", "1e-6 * (x - 3*z)", "1e-6 * (3*y - 2*x)") : formulas("-1e-6*y", "1e-6*x");
  setup.flow.fluid.viscosity = 1;
  setup.flow.initial.velocity = rotation;
  for (BoundarySettings& wall : setup.flow.boundaries) wall.velocity = rotation;
  EXPECT_LT(BoxFlow(setup).run_steps(3).error("wall_shear", {}), 1e-10);
}

/// A quarter of the ring from radius 1 to 2, whose straight ends turn as a solid. So does one of its arcs.
BoxFlow turning_ring(std::string_view arcs, std::optional<double> dt) {
  const VectorExpression rotation = formulas("-0.01*y", "0.01*x");
  BoxCase setup = BoxCase({12, 24}, BoxElement::tri).sides(std::string(arcs) + "ii", rotation);
  setup.flow.fluid.viscosity = 1;
  setup.flow.step.dt = dt;
  LocalMesh mesh = load_mesh(world(), setup.mesh);
  for (Vector& point : mesh.points) {
    const double angle = std::numbers::pi / 2 * point.y;
    point = (1 + point.x) * Vector{std::cos(angle), std::sin(angle), 0};
  }
  return {std::move(mesh), setup.flow};
}

TEST(Boundaries, TheForceOnASlipWallHasTheNormalViscousStress) {
  // In this stagnation flow the floor's normal stress is p - 2 nu dv/dy, and the pressure is zero to first order.
  const VectorExpression strain = formulas("1e-4 * x", "-1e-4 * y");
  BoxCase setup = BoxCase({8, 8}).sides("iisi", strain);
  setup.flow.fluid.viscosity = 1;
  setup.flow.initial.velocity = strain;
  setup.flow.forces = {{.name = "floor", .boundaries = {"ymin"}}};
  EXPECT_NEAR(BoxFlow(setup).run_steps(3).figure("forces.floor.fy"), -2e-4 * 7 / 8, 1e-7);
}

TEST(Boundaries, ACurvedSlipWallLetsTheFluidTurnAsASolid) {
  const VectorExpression rotation = formulas("-0.01*y", "0.01*x");
  for (const char* arcs : {"is", "si"}) {
    EXPECT_LT(turning_ring(arcs, 0.02).run_to(6).error("velocity", rotation), 2e-6) << arcs;
    // In creeping flow the automatic step is long, and the pressure takes many to settle.
    EXPECT_LT(turning_ring(arcs, {}).run_to(6).error("velocity", rotation), 1e-4) << arcs;
  }
}

}  // namespace
}  // namespace thalweg::test
