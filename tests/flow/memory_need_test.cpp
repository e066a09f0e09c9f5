#include "flow/memory_need.hpp"

#include "device/backends/kernel_profile.hpp"
#include "flow/box_flow.hpp"
#include "host/setup/load_mesh.hpp"

namespace thalweg::test {
namespace {

void add_every_model(FlowSettings& settings) {
  settings.les.model = SubgridModel::dynamic_smagorinsky;
  settings.convection = {.fourth_order = true, .damping = 0.1};
  settings.scalars = {{.name = "a", .diffusivity = 1e-3, .scheme = ScalarScheme::fourth_order}, {.name = "b"}};
  settings.statistics.emplace();
}

/// What a flow is said to need, and what it takes.
std::pair<double, double> need_and_use(BoxElement element, void (*add_models)(FlowSettings&)) {
  BoxCase setup = BoxCase({16, 16, 16}, element, 0.2).sides("iowwww", {1});
  FlowSettings& settings = setup.flow;
  settings.fluid.viscosity = 1e-3;
  settings.pressure = {};
  settings.step.diffusion = Diffusion::always_implicit;
  add_models(settings);
  const LocalMesh mesh = load_mesh(world(), setup.mesh);
  KernelProfile counted(executor());
  Flow(counted, mesh, settings).advance();
  return {memory_need(mesh, build_dual(mesh), settings), counted.peak_bytes()};
}

TEST(MemoryNeed, IsAboveWhatAFlowTakesAndNotFarAbove) {
  ONE_RANK_ONLY();
  for (const BoxElement element : {BoxElement::tet, BoxElement::hex}) {
    const auto [plain_need, plain_use] = need_and_use(element, [](FlowSettings& /*settings*/) {});
    const auto [whole_need, whole_use] = need_and_use(element, add_every_model);
    const auto [damped_need, damped_use] =
        need_and_use(element, [](FlowSettings& settings) { settings.convection.damping = 0.1; });
    for (const double ratio : {plain_need / plain_use, whole_need / whole_use, damped_need / damped_use}) {
      EXPECT_GT(ratio, 1);
      EXPECT_LT(ratio, 1.5);
    }
    EXPECT_LT(damped_need - plain_need, 1.5 * (damped_use - plain_use));
  }
}

}  // namespace
}  // namespace thalweg::test
