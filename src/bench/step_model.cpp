#include "bench/step_model.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace thalweg {
namespace {

/// A rank's part of a cube has about so many ghosts, fewer where it lies on the outside.
double ghosts_of(double own_nodes, int ranks) { return 7 * std::pow(own_nodes, 2.0 / 3) * (1 - 1 / std::cbrt(ranks)); }

/// Levels grow with the logarithm of the mesh over the host graph.
double levels_of(double nodes) {
  constexpr double graph_vertices = 300;
  return std::max(1.0, std::log(nodes / graph_vertices));
}

}  // namespace

CostFit::CostFit(std::span<const StepSample> samples) {
  Eigen::Matrix4d normal = Eigen::Matrix4d::Zero();
  Eigen::Vector4d right = Eigen::Vector4d::Zero();
  for (const auto& [nodes, iterations, cost] : samples) {
    if (cost <= 0) continue;
    const Eigen::Vector4d terms = Eigen::Vector4d(1, nodes, iterations, iterations * nodes) / cost;
    normal += terms * terms.transpose();
    right += terms;
  }
  // Of all subsets of the terms, the one that fits best with none negative.
  Eigen::Vector4d best = Eigen::Vector4d::Zero();
  for (unsigned subset = 1; subset < 16; ++subset) {
    Eigen::Vector4d scale = Eigen::Vector4d::Zero();
    for (int term = 0; term < 4; ++term)
      if ((subset >> term & 1U) != 0 && normal(term, term) > 0) scale[term] = 1 / std::sqrt(normal(term, term));
    const Eigen::Matrix4d scaled =
        scale.asDiagonal() * normal * scale.asDiagonal() + 1e-12 * Eigen::Matrix4d::Identity();
    const Eigen::Vector4d fit = scale.cwiseProduct(scaled.ldlt().solve(scale.cwiseProduct(right)));
    if (fit.minCoeff() >= 0 && fit.dot(right) > (1 + 1e-9) * best.dot(right)) best = fit;
  }
  fixed = best[0];
  per_node = best[1];
  per_iteration = best[2];
  per_node_and_iteration = best[3];
}

std::vector<StepPart> forecast_step(const StepModel& model, const Cluster& cluster, double nodes, int ranks,
                                    double iterations) {
  const double own = nodes / ranks;
  const double deeper = levels_of(nodes) / levels_of(model.largest_nodes * model.ranks);
  const auto count = [&](const CostFit& fit) { return fit(model.largest_nodes, iterations * deeper); };
  const double exchanges = ranks > 1 ? count(model.exchanges) : 0;
  const double collectives = model.collectives(model.largest_nodes, iterations);

  std::vector<StepPart> parts;
  if (cluster.device_bandwidth) {
    parts.push_back({"kernels", model.memory_bytes(own, iterations) / *cluster.device_bandwidth});
    parts.push_back({"launches", count(model.launches) * cluster.launch_time});
    parts.push_back({"host waits", (exchanges + collectives) * cluster.wait_time});
  } else {
    parts.push_back({"flow", model.flow_seconds(own, iterations)});
    parts.push_back({"pressure", model.pressure_seconds(own, iterations)});
  }
  parts.push_back({"host graph", model.graph_seconds(model.largest_nodes, iterations)});

  // Measured times already hold what the fitted ranks spent on each other.
  const double across = cluster.device_bandwidth || ranks > model.ranks ? 1 : 0;
  constexpr int most_neighbours = 14;
  const double neighbours = std::min(ranks - 1, most_neighbours);
  const double halo_bytes = model.bytes_per_ghost(model.largest_nodes, iterations) * ghosts_of(own, ranks);
  parts.push_back({"halo latency", across * exchanges * (cluster.latency + neighbours * cluster.message_time)});
  parts.push_back({"halo bytes", across * halo_bytes / cluster.bandwidth});
  parts.push_back({"reductions", across * collectives * std::log2(ranks) * cluster.latency});
  return parts;
}

double total_seconds(std::span<const StepPart> parts) {
  double seconds = 0;
  for (const StepPart& part : parts) seconds += part.seconds;
  return seconds;
}

}  // namespace thalweg
