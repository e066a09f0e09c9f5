// Flows in generated boxes, for tests.
#pragma once

#include <functional>
#include <numbers>

#include "flow/flow.hpp"
#include "host/dual_mesh.hpp"
#include "host/sample_meshes.hpp"
#include "host/setup/load_mesh.hpp"
#include "support/world.hpp"

namespace thalweg::test {

inline Expression formula(const std::string& text) { return {text, "test"}; }
inline VectorExpression formulas(const std::string& x, const std::string& y, const std::string& z = "0") {
  return {formula(x), formula(y), formula(z)};
}

/// A unit box unless changed.
struct BoxCase {
  explicit BoxCase(std::vector<GlobalIndex> cells, BoxElement element = BoxElement::hex, double jitter = 0) {
    mesh.box = {.cells = std::move(cells), .element = element, .jitter = jitter};
    flow.pressure.rtol = 1e-9;
  }

  /// One character for each side, from xmin: w(all), i(nlet), o(utlet), s(lip), y for symmetry, or p(eriodic).
  /// Inlets take `velocity`.
  BoxCase& sides(std::string_view kinds, const VectorExpression& velocity = {}) {
    const auto name = [](std::size_t side) { return "xyz"[side / 2] + std::string(side % 2 == 0 ? "min" : "max"); };
    for (std::size_t side = 0; side < kinds.size(); ++side) {
      if (kinds[side] == 'p' && side % 2 == 0) mesh.periodic.push_back({name(side), name(side + 1)});
      if (kinds[side] == 'p') continue;
      const auto type = static_cast<BoundaryType>(std::string_view("wisyo").find(kinds[side]));
      flow.boundaries.push_back({.name = name(side), .type = type});
      if (type == BoundaryType::inlet) flow.boundaries.back().velocity = velocity;
    }
    return *this;
  }
  BoundarySettings& side(const std::string& name) {
    return *std::ranges::find(flow.boundaries, name, &BoundarySettings::name);
  }

  MeshOptions mesh;
  FlowSettings flow;
};

class BoxFlow {
 public:
  explicit BoxFlow(const BoxCase& box, const Communicator& ranks = world())
      : BoxFlow(load_mesh(ranks, box.mesh), box.flow) {}
  BoxFlow(LocalMesh loaded, const FlowSettings& settings) : mesh(std::move(loaded)), flow(executor(), mesh, settings) {}

  BoxFlow& run_to(double time) {
    while (flow.time() < time) flow.advance(time);
    return *this;
  }
  BoxFlow& run_steps(int steps) {
    for (int step = 0; step < steps; ++step) flow.advance();
    return *this;
  }

  double figure(const std::string& name) {
    for (const Figure& number : flow.summary())
      if (number.name() == name) return number.value;
    ADD_FAILURE() << "no figure " << name;
    return NAN;
  }

  /// The root of the volume mean of square(node).
  double rms(const std::function<double(Index)>& square) const {
    const Buffer<double> volumes = build_dual(mesh).volumes;
    double sum = 0, volume = 0;
    for (Index node = 0; node < mesh.owned(); ++node) {
      sum += volumes[node] * square(node);
      volume += volumes[node];
    }
    return std::sqrt(mesh.ranks().sum(sum) / mesh.ranks().sum(volume));
  }

  /// The root mean square of a field less `exact`, of which a scalar uses the first component.
  double error(const std::string& name, const VectorExpression& exact) {
    const NodalField field = flow.field(name);
    return rms([&](Index node) {
      const Vector wanted = exact(mesh.points[node], flow.time());
      double square = 0;
      for (int k = 0; k < std::min(field.components, 3); ++k)
        square += std::pow(field.values[node * field.components + k] - wanted[k], 2);
      return square;
    });
  }

  /// A field's values in the order of the whole mesh, on every rank.
  std::vector<double> whole(const std::string& name) {
    const NodalField field = flow.field(name);
    std::vector<double> values(mesh.global_nodes() * field.components);
    for (Index node = 0; node < mesh.owned(); ++node)
      for (int k = 0; k < field.components; ++k)
        values[mesh.global_ids[node] * field.components + k] = field.values[node * field.components + k];
    mesh.ranks().sum_each(std::span(values));
    return values;
  }

  LocalMesh mesh;
  Flow flow;
};

inline double rms_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double sum = 0;
  for (std::size_t k = 0; k < a.size(); ++k) sum += (a[k] - b.at(k)) * (a[k] - b[k]);
  return std::sqrt(sum / static_cast<double>(a.size()));
}

/// The observed order between two errors whose spacings differ by `ratio`. It is printed, for the docs.
inline double observed_order(double coarse, double fine, double ratio = 2) {
  const double order = std::log(coarse / fine) / std::log(ratio);
  if (world().is_root()) std::printf("errors %.3e %.3e, order %.2f\n", coarse, fine, order);
  return order;
}

/// Runs on distorted cells of each kind.
class EveryElement : public ::testing::TestWithParam<BoxKind> {
 protected:
  static BoxCase box(GlobalIndex cells, const std::string& sides, const VectorExpression& velocity = {}) {
    const BoxKind kind = GetParam();
    return BoxCase(std::vector(kind.dimension, cells), kind.element, 0.2)
        .sides(sides.substr(0, 2L * kind.dimension), velocity);
  }
  static bool is_3d() { return GetParam().dimension == 3; }
};

}  // namespace thalweg::test
