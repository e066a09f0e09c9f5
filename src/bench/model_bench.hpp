// thalweg bench model: fits the phase model here, and forecasts the time of a step elsewhere.
#pragma once

#include "bench/step_model.hpp"
#include "bench/workload.hpp"

namespace thalweg {

struct ModelBenchOptions {
  std::vector<std::string> fit_cases;                 ///< From small to large. By default, cavities of fit_nodes.
  std::vector<double> fit_nodes = {3e4, 1.5e5, 5e5};  ///< From small to large.
  int steps = 8;
  std::vector<std::string> check_cases;  ///< Run too, to set the forecast beside a measurement.

  double nodes = 1e8;
  bool weak = false;       ///< `nodes` is for each rank.
  std::vector<int> ranks;  ///< By default the powers of four to 1,024, or 1 if the fit is on one rank.
  std::optional<double> iterations;
  double latency_us = 1e6 * Cluster{}.latency, bandwidth_gbs = 1e-9 * Cluster{}.bandwidth;
  std::optional<double> device_gbs;
  double launch_us = 1e6 * Cluster{}.launch_time, wait_us = 1e6 * Cluster{}.wait_time;
};

/// Collective.
Json bench_model(const ModelBenchOptions& options, const Communicator& ranks, Executor& executor);

}  // namespace thalweg
