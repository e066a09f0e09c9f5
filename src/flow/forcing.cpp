#include "flow/forcing.hpp"

#include "core/random.hpp"
#include "flow/kernels/transport_kernels.hpp"

namespace thalweg {
namespace {

std::uint64_t hash_load(const FlowSettings& settings) {
  std::string text;
  const VectorExpression& force = settings.fluid.body_force;
  for (const Expression* part : {&force.x, &force.y, &force.z})
    for (const auto& [operation, constant] : part->program())
      text += fmt::format("{} {} ", static_cast<int>(operation), constant);
  for (const ScalarSettings& scalar : settings.scalars)
    if (const Vector& b = scalar.buoyancy; dot(b, b) > 0)
      text += fmt::format("{} {} {} {} {} ", scalar.name, b.x, b.y, b.z, scalar.reference);
  return hash_text(text);
}

}  // namespace

Forcing::Forcing(Grid& grid, const Boundaries& boundaries, const FlowSettings& settings,
                 const NodalStiffness& stiffness, const std::vector<Scalar>& scalars)
    : grid_(&grid),
      body_force_(grid, settings.fluid.body_force),
      bulk_velocity_(settings.fluid.bulk_velocity),
      load_hash_(hash_load(settings)),
      load_varies_(settings.fluid.body_force.depends_on_time() || std::ranges::any_of(scalars, &Scalar::is_buoyant)),
      has_load_(load_varies_ || !settings.fluid.body_force.is_zero()),
      boundary_stress_(grid, boundaries, settings.forces),
      damping_(settings.convection.damping),
      stiffness_(stiffness.nodal) {
  if (settings.fluid.body_force.depends_on_position() || std::ranges::any_of(scalars, &Scalar::is_buoyant))
    nodal_load_ = grid.nodal<Vector>();
  if (damping_ > 0 || nodal_load_.view() || boundary_stress_.is_on()) sum_ = grid.nodal<Vector>();
  if (damping_ > 0) curvature_ = grid.nodal<Vector>();
}

void Forcing::find_load(const Step& step, const std::vector<Scalar>& scalars) {
  acceleration_ = body_force_.at(step.middle());
  load_ = {acceleration_.constant};
  if (!nodal_load_.view()) return;
  for (const Scalar& scalar : scalars) {
    if (!scalar.is_buoyant()) continue;
    grid_->run(AddBuoyancy{scalar.excess(), scalar.settings().buoyancy, acceleration_, nodal_load_});
    acceleration_ = {{nodal_load_}};
  }
  collect_in(nodal_load_);
  load_ = {.field = nodal_load_, .edge = grid_->edges()};
  grid_->sweep({nodal_load_}, SpreadLoad{grid_->areas(), load_, sum_});
  acceleration_ = {{sum_}};
}

void Forcing::collect_in(Array<Vector>& field) {
  if (acceleration_.first.field.data != field.view().data || bulk_velocity_)
    grid_->run(StoreBlend<Vector>{acceleration_, field});
  acceleration_ = {{field}};
}

void Forcing::update(const Step& step, const FlowFields& fields, const Motion& motion,
                     const std::vector<Scalar>& scalars, const Diffusivity& viscosity) {
  find_load(step, scalars);
  if (bulk_velocity_) {
    const Vector direction = unit_vector(*bulk_velocity_);
    driving_force_ = resistance_ + dot(*bulk_velocity_ - motion.velocity, direction) / step.nominal;
    acceleration_.constant += driving_force_ * direction;
  }
  if (damping_ > 0) {
    const double strength = 0.5 * damping_;  // a force that is frozen over the step is stable up to here
    grid_->run(WeighCurvature{grid_->weights(), grid_->irregularity().normal, fields.flux, stiffness_, strength,
                              fields.velocity, curvature_});
    grid_->sweep({curvature_}, AddDamping{grid_->weights(), curvature_, acceleration_, sum_});
    acceleration_ = {{sum_}};
  }
  if (!boundary_stress_.is_on()) return;
  collect_in(sum_);
  boundary_stress_.add(fields.velocity, viscosity, sum_);
}

void Forcing::accept(const Step& step, const Motion& before, const Motion& after) {
  if (bulk_velocity_)
    resistance_ = driving_force_ - dot(after.velocity - before.velocity, unit_vector(*bulk_velocity_)) / step.dt;
}

void Forcing::archive(Archive& archive) {
  // The next step finds the acceleration anew, but the stress on a wall is reported with the last one.
  for (int axis = 0; axis < 3; ++axis)
    archive.number(std::string("acceleration_") + "xyz"[axis], acceleration_.constant[axis]);
  if (acceleration_.first.field) {
    Array<Vector> varying = grid_->nodal<Vector>();
    varying.copy_from(acceleration_.first.field, grid_->owned());
    archive.nodal("acceleration", varying);
    if (archive.is_restoring()) acceleration_.first.field = sum_ = std::move(varying);
  }
  boundary_stress_.archive(archive);
  if (!bulk_velocity_) return;
  archive.number("bulk_resistance", resistance_);
  archive.number("driving_force", driving_force_);
}

}  // namespace thalweg
