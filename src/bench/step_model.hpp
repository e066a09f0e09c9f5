// The phase model of a time step (after Gava 2022): what each phase costs as the mesh and the ranks grow.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace thalweg {

/// One measured step.
struct StepSample {
  double nodes = 0;  ///< Of one rank.
  double iterations = 0;
  double cost = 0;
};

/// fixed + per_node n + iterations (per_iteration + per_node_and_iteration n), with no term negative.
struct CostFit {
  CostFit() = default;
  /// Least squares of the relative error, so that small meshes count as much as large ones.
  explicit CostFit(std::span<const StepSample> samples);

  [[nodiscard]] double of_step(double nodes) const { return fixed + per_node * nodes; }
  [[nodiscard]] double of_iteration(double nodes) const { return per_iteration + per_node_and_iteration * nodes; }
  [[nodiscard]] double operator()(double nodes, double iterations) const {
    return of_step(nodes) + iterations * of_iteration(nodes);
  }

  double fixed = 0, per_node = 0, per_iteration = 0, per_node_and_iteration = 0;
};

struct StepModel {
  CostFit flow_seconds, pressure_seconds, graph_seconds, memory_bytes;
  /// These are counted on the largest mesh alone.
  CostFit launches, exchanges, collectives, bytes_per_ghost;
  int ranks = 1;             ///< Of the runs that were fitted.
  double largest_nodes = 0;  ///< Of one rank.
  double iterations = 0;     ///< For each step of the largest mesh, at its own tolerance.
};

/// In seconds and bytes a second.
struct Cluster {
  double latency = 3e-6;         ///< Of a message between nodes.
  double message_time = 0.5e-6;  ///< What each neighbour adds to an exchange.
  double bandwidth = 25e9;       ///< Of one rank's link.
  /// What kernels sustain on a GPU. If it is given, counted bytes and launches replace the measured times.
  std::optional<double> device_bandwidth;
  double launch_time = 2.5e-6;
  double wait_time = 10e-6;  ///< For the host to see that a stream is done and to start it again.
};

struct StepPart {
  std::string name;
  double seconds;
};

/// The parts of a step on `nodes` nodes in all. Nothing is taken to overlap, and the ranks to be in balance.
std::vector<StepPart> forecast_step(const StepModel& model, const Cluster& cluster, double nodes, int ranks,
                                    double iterations);

double total_seconds(std::span<const StepPart> parts);

}  // namespace thalweg
