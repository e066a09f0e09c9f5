#include "core/random.hpp"
#include "flow/box_flow.hpp"
#include "flow/kernels/subgrid_models.hpp"
#include "flow/kernels/wall_law_kernels.hpp"
#include "flow/time_series.hpp"

namespace thalweg::test {
namespace {

TEST(PackMath, CosinesMatchTheCLibrary) {
  for (int k = -1000; k <= 1000; ++k) {
    const double x = k / 1000.0;
    EXPECT_NEAR(cosine_of_third(x), std::cos(std::acos(x) / 3), 4e-15) << x;
    EXPECT_NEAR(pack::cos(20 * x), std::cos(20 * x), 1e-14) << x;
    EXPECT_NEAR(pack::cos(1e7 * x), std::cos(1e7 * x), 1e-8) << x;
  }
}

TEST(Subgrid, OperatorsHaveTheirPublishedValues) {
  // Nicoud et al. 2011, table II.
  const VelocityGradient<double> rotation = {{0, 1, 0}, {-1, 0, 0}, {}}, shear = {{}, {1, 0, 0}, {}};
  const VelocityGradient<double> strain = {{2, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  EXPECT_NEAR(wale_operator(rotation), 0.90, 0.01);
  EXPECT_NEAR(wale_operator(strain), 0.15, 0.01);
  EXPECT_EQ(wale_operator(shear), 0);
  EXPECT_EQ(smagorinsky_operator(shear), 1);
  EXPECT_NEAR(smagorinsky_operator(strain), 3.46, 0.01);
  for (const auto& gradient : {rotation, shear, strain, {}}) EXPECT_NEAR(sigma_operator(gradient), 0, 1e-7);
  EXPECT_NEAR(sigma_operator<double>({{0, 5, 0}, {0, 0, -3}, {2, 0, 0}}), 2.0 * (5 - 3) * (3 - 2) / 25, 1e-12);
}

TEST(Subgrid, TheWallLawJoinsTheSublayerToTheLogarithm) {
  EXPECT_NEAR(wall_viscosity_ratio(1), 1, 1e-3);
  for (const double y : {1e3, 1e5, 1e7}) {
    const double u = std::log(y) / 0.41 + 5.2;
    EXPECT_NEAR(wall_viscosity_ratio(u * y) * u / y, 1, 0.005) << y;
  }
}

TEST(Subgrid, TheWallLawSetsTheStress) {
  BoxCase setup = BoxCase({4, 10}).sides("ppww");
  setup.flow.fluid.viscosity = 1e-5;
  setup.side("ymin").wall_law = true;
  setup.flow.initial.velocity = {std::log(0.1 * 0.05 / 1e-5) * 0.05 / 0.41 + 5.2 * 0.05};  // friction velocity 0.05
  setup.flow.forces = {{.name = "floor", .boundaries = {"ymin"}}};
  EXPECT_NEAR(BoxFlow(setup).run_to(0.01).figure("forces.floor.fx"), 0.05 * 0.05, 5e-5);
}

TEST(Subgrid, SmagorinskyGivesTheViscosityOfAShear) {
  BoxCase setup = BoxCase({8, 8, 8}).sides("ppiipp", {formula("3*y")});
  setup.flow.initial.velocity = {formula("3*y")};
  setup.flow.les = {SubgridModel::smagorinsky, 0.2};
  setup.flow.lines = {{.name = "core", .from = {0.5, 0.25, 0.5}, .to = {0.5, 0.75, 0.5}}};
  BoxFlow run(setup);
  for (const char* extreme : {"lines.core.eddy_viscosity_min", "lines.core.eddy_viscosity_max"})
    EXPECT_NEAR(run.figure(extreme), 0.04 / 64 * 3, 1e-9);
}

TEST(Subgrid, EveryModelAndDampingTakeEnergyFromABreakingVortex) {
  ONE_RANK_ONLY();
  BoxCase setup = BoxCase({12, 12, 12}, BoxElement::tet, 0.2).sides("ssssss");
  setup.flow.initial.velocity = cellular_swirl();
  setup.flow.pressure = {};
  const double unmodelled = BoxFlow(setup).run_to(2).figure("kinetic_energy");
  using enum SubgridModel;
  for (const SubgridModel model : {wale, sigma, smagorinsky, dynamic_smagorinsky, none}) {
    setup.flow.les.model = model;
    setup.flow.convection.damping = model == none ? 1 : 0;
    BoxFlow run(setup);
    const double energy = run.run_to(2).figure("kinetic_energy");
    EXPECT_GE(run.figure("energy_loss_rate_min"), 0) << static_cast<int>(model);
    EXPECT_LT(energy, 0.99 * unmodelled) << static_cast<int>(model);
    EXPECT_GT(energy, 0.6 * unmodelled) << static_cast<int>(model);
  }
}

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

TEST(Scalars, FourthOrderMomentumCarriesAWaveBetterAndGainsNoEnergy) {
  ONE_RANK_ONLY();
  const VectorExpression wave = formulas("1", "0.01 * sin(2*pi*(x-t))");
  const auto error = [&](GlobalIndex cells) {
    BoxCase setup = BoxCase({cells, 4}).sides("pppp");
    setup.flow.initial.velocity = wave;
    setup.flow.convection.fourth_order = true;
    return BoxFlow(setup).run_to(2).error("velocity", wave);
  };
  EXPECT_GT(observed_order(error(16), error(32)), 3.5);
  BoxCase irregular = BoxCase({8, 8, 8}, BoxElement::tet, 0.2).sides("ssssss");
  irregular.flow.initial.velocity = cellular_swirl();
  irregular.flow.convection.fourth_order = true;
  EXPECT_GE(BoxFlow(irregular).run_steps(30).figure("energy_loss_rate_min"), 0);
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
  EXPECT_CONTAINS(failure_of([&] { run.run_to(1); }, ExitCode::solve_failed), "'c' is not finite");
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

TEST(Statistics, GiveTheMomentsOfAKnownOscillation) {
  BoxCase setup = BoxCase({4, 4}).sides("pppp");
  setup.flow.initial.velocity = {1, 0};
  setup.flow.fluid.body_force = formulas("2*pi*cos(2*pi*t)", "4*pi*cos(2*pi*t)");
  setup.flow.step.dt = 0.005;
  setup.flow.statistics = {0.25};
  setup.flow.plane_averages = {{.name = "all", .axis = 1, .bins = 2}};
  BoxFlow run(setup);
  run.run_to(1.25);
  for (const auto& [column, value] :
       {std::pair{"mean_u", 1.0}, {"mean_v", 0}, {"uu", 0.5}, {"vv", 2}, {"uv", 1}, {"uw", 0}})
    EXPECT_NEAR(run.figure(fmt::format("plane_averages.all.{}_max", column)), value, 1e-3) << column;
}

TEST(Statistics, FindTheFrequencyOfANoisySignal) {
  std::vector<double> times = {0}, values = {0};
  for (std::uint64_t k = 0; times.back() < 30; k += 2) {
    times.push_back(times.back() + 0.002 * (1.5 + signed_noise(k)));
    values.push_back(3 + std::sin(2 * std::numbers::pi * 0.7 * times.back()) + 0.05 * signed_noise(k + 1));
  }
  const SignalFigures figures = describe_signal(times, values, 10);
  EXPECT_NEAR(figures.frequency, 0.7, 2e-3);
  EXPECT_NEAR(figures.mean, 3, 2e-3);
  EXPECT_NEAR(figures.rms, std::sqrt(0.5), 2e-3);
  EXPECT_TRUE(std::isnan(describe_signal(times, times, 10).frequency));
}

}  // namespace
}  // namespace thalweg::test
