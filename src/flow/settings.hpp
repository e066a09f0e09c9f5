// The physics of a case. Each `place` says where the user wrote an entry, for checks that have to wait for the mesh.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "deflation/options.hpp"
#include "flow/expression.hpp"

namespace thalweg {

struct FluidSettings {
  double viscosity = 0;  ///< Kinematic.
  double density = 1;
  VectorExpression body_force;          ///< Per unit mass.
  std::optional<Vector> bulk_velocity;  ///< A uniform force along this holds the volume mean of the velocity there.
};

struct InitialSettings {
  VectorExpression velocity;
};

enum class BoundaryType { wall, inlet, slip, symmetry, outlet };

struct InletTurbulence {
  double intensity = 0;  ///< Root mean square of each component, over the local mean speed.
  double length = 0;     ///< The integral length.
};

struct BoundarySettings {
  std::string name, place;
  BoundaryType type = BoundaryType::wall;
  std::optional<VectorExpression> velocity;  ///< With a flow rate, only the shape of the profile.
  std::optional<Expression> flow_rate;       ///< Volume per time into the domain.
  std::optional<InletTurbulence> turbulence;
  bool wall_law = false;
  std::map<std::string, Expression> scalars;  ///< Fixed values; other scalars do not diffuse through.
};

enum class Diffusion { automatic, always_explicit, always_implicit };

struct StepSettings {
  std::optional<double> dt;      ///< By default, the largest stable step.
  double safety = 1;             ///< Scales the largest stable step.
  std::optional<double> steady;  ///< The flow is steady once |du/dt| / |u| is below this.
  Diffusion diffusion = Diffusion::automatic;
};

struct PressureSettings {
  PressureOptions solver = {.recycled_solutions = 8};
  double rtol = 1e-4;
};

enum class SubgridModel { none, wale, sigma, smagorinsky, dynamic_smagorinsky };

struct LesSettings {
  SubgridModel model = SubgridModel::none;
  std::optional<double> constant;  ///< By default 0.325 for WALE, 1.35 for sigma and 0.1 for Smagorinsky.
};

struct ConvectionSettings {
  bool fourth_order = false;
  double damping = 0;  ///< From 0 to 1.
};

enum class ScalarScheme { bounded, central, fourth_order };

struct ScalarSettings {
  std::string name;
  double diffusivity = 0;
  double turbulent_schmidt = 0.7;
  ScalarScheme scheme = ScalarScheme::bounded;
  Expression initial, source;
  Vector buoyancy = {};  ///< Acceleration for each unit above `reference`.
  double reference = 0;
};

struct ForceSettings {
  std::string name, place;
  std::vector<std::string> boundaries;
  double reference_velocity = 1, reference_area = 1;
  std::optional<double> reference_length;  ///< For the Strouhal number; in two dimensions, by default the area.
  Vector drag_direction = {1, 0, 0}, lift_direction = {0, 1, 0};
};

struct ProbeSettings {
  std::string name, place;
  Vector at = {};
};

struct LineSettings {
  std::string name, place;
  Vector from = {}, to = {};
  int points = 101;
};

/// Averages over the planes normal to an axis.
struct PlaneAverageSettings {
  std::string name, place;
  int axis = 1;
  std::optional<int> bins;  ///< By default, one for each layer of nodes.
};

struct StatisticsSettings {
  double start = 0;
};

/// The place of a vector that suits only a mesh of two dimensions, and of one that suits only three; or empty.
struct VectorForms {
  std::string without_z, out_of_plane;
};

struct FlowSettings {
  std::string source = "case";  ///< The case file.
  VectorForms vector_forms;
  FluidSettings fluid;
  InitialSettings initial;
  std::vector<BoundarySettings> boundaries;
  StepSettings step;
  PressureSettings pressure;
  LesSettings les;
  ConvectionSettings convection;
  std::vector<ScalarSettings> scalars;
  std::vector<ForceSettings> forces;
  std::vector<ProbeSettings> probes;
  std::vector<LineSettings> lines;
  std::vector<PlaneAverageSettings> plane_averages;
  std::optional<StatisticsSettings> statistics;

  /// For a CPU that checks a case on a GPU's behalf, and has no vendor's product.
  [[nodiscard]] FlowSettings with_own_product() const {
    FlowSettings changed = *this;
    changed.pressure.solver.library_product.reset();
    return changed;
  }
};

}  // namespace thalweg
