#include "bench/step_model.hpp"

#include <algorithm>

#include "support/world.hpp"

namespace thalweg {
namespace {

CostFit fit_of(double fixed, double per_node, double per_iteration, double per_both) {
  std::vector<StepSample> samples;
  for (const double nodes : {1e4, 1e5, 1e6})
    for (const double iterations : {2, 3, 9})
      samples.push_back(
          {nodes, iterations, fixed + per_node * nodes + iterations * (per_iteration + per_both * nodes)});
  return CostFit(samples);
}

double part_named(const std::vector<StepPart>& parts, const std::string& name) {
  return std::ranges::find(parts, name, &StepPart::name)->seconds;
}

TEST(StepModel, RecoversTheCostsOfExactSamples) {
  const CostFit fit = fit_of(1e-4, 2e-8, 3e-5, 4e-9);
  EXPECT_NEAR(fit.fixed, 1e-4, 1e-10);
  EXPECT_NEAR(fit.per_node, 2e-8, 1e-14);
  EXPECT_NEAR(fit.per_iteration, 3e-5, 1e-11);
  EXPECT_NEAR(fit.per_node_and_iteration, 4e-9, 1e-15);
}

TEST(StepModel, NeverForecastsANegativeCost) {
  const CostFit fit = fit_of(-1e-4, 2e-8, 0, 0);
  EXPECT_GE(fit(0, 0), 0);
  EXPECT_GT(fit.per_node + fit.per_node_and_iteration, 0);
}

TEST(StepModel, AddsUpACaseWorkedByHand) {
  StepModel model{.ranks = 2, .largest_nodes = 4e6};
  model.memory_bytes.per_node = 3000;
  model.exchanges.per_iteration = 10;
  model.collectives.per_iteration = 3;
  model.bytes_per_ghost.fixed = 100;
  const Cluster cluster{
      .latency = 2e-6, .message_time = 1e-6, .bandwidth = 1e10, .device_bandwidth = 1e12, .wait_time = 1e-5};
  const auto parts = forecast_step(model, cluster, 8e6, 8, 4);
  EXPECT_NEAR(part_named(parts, "kernels"), 3e-3, 1e-12);
  EXPECT_NEAR(part_named(parts, "host waits"), (40 + 12) * 1e-5, 1e-12);
  EXPECT_NEAR(part_named(parts, "halo latency"), 40 * (2e-6 + 7e-6), 1e-12);
  EXPECT_NEAR(part_named(parts, "halo bytes"), 100 * 35'000 / 1e10, 1e-12);
  EXPECT_NEAR(part_named(parts, "reductions"), 12 * 3 * 2e-6, 1e-12);
  EXPECT_EQ(part_named(forecast_step(model, cluster, 8e6, 1, 4), "halo latency"), 0);
}

}  // namespace
}  // namespace thalweg
