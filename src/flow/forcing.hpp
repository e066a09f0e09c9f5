// The accelerations that are held fixed over a step: body force, bulk forcing, buoyancy, damping and the stress of
// curved or turning boundaries.
#pragma once

#include "flow/boundary_stress.hpp"
#include "flow/fields.hpp"
#include "flow/kernels/forcing_kernels.hpp"
#include "flow/scalar.hpp"

namespace thalweg {

class Forcing {
 public:
  Forcing(Grid& grid, const Boundaries& boundaries, const FlowSettings& settings, const NodalStiffness& stiffness,
          const std::vector<Scalar>& scalars);

  /// Whether there is a body force or buoyancy.
  [[nodiscard]] bool has_load() const { return has_load_; }
  [[nodiscard]] bool load_varies() const { return load_varies_; }

  /// Finds their sum for a step whose scalars have been predicted.
  void update(const Step& step, const FlowFields& fields, const Motion& motion, const std::vector<Scalar>& scalars,
              const Diffusivity& viscosity);
  /// Learns from the step how hard the flow resists the bulk forcing.
  void accept(const Step& step, const Motion& before, const Motion& after);

  /// Has at most its first term.
  [[nodiscard]] const Blend<Vector>& acceleration() const { return acceleration_; }
  [[nodiscard]] const Load& load() const { return load_; }
  [[nodiscard]] double driving_force() const { return driving_force_; }
  /// False if the state to restore is known to have had another body force or buoyancy.
  [[nodiscard]] bool agrees_with(Archive& archive) const { return archive.agrees_on("load", load_hash_); }
  void archive(Archive& archive);

 private:
  void find_load(const Step& step, const std::vector<Scalar>& scalars);
  /// Makes this field the whole of the acceleration so far.
  void collect_in(Array<Vector>& field);

  Grid* grid_;
  VolumeSource<Vector> body_force_;
  std::optional<Vector> bulk_velocity_;
  std::uint64_t load_hash_;
  bool load_varies_, has_load_;
  BoundaryStress boundary_stress_;
  double damping_;
  View<const float> stiffness_;
  double resistance_ = 0, driving_force_ = 0;
  Blend<Vector> acceleration_;
  Load load_;
  Array<Vector> nodal_load_, sum_, curvature_;
};

}  // namespace thalweg
