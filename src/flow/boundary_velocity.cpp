#include "flow/boundary_velocity.hpp"

#include <numeric>

#include "flow/synthetic_turbulence.hpp"

namespace thalweg {

BoundaryVelocity::BoundaryVelocity(Grid& grid, const DualMesh& dual, const Boundaries& boundaries, std::string source)
    : grid_(&grid), source_(std::move(source)), closed_(!boundaries.has_outlet()) {
  Buffer<Flag> claimed(grid.owned(), Constraints::free);
  for (const Patch& patch : boundaries.patches())
    if (patch.sets_velocity()) add_part(dual, patch, Claim(patch, claimed));
  update(0);
}

void BoundaryVelocity::add_part(const DualMesh& dual, const Patch& patch, const Claim& claim) {
  Executor& executor = grid_->executor();
  const BoundarySettings& settings = patch.settings;
  Buffer<Vector> whole_normals, inward;
  for (Index k = 0; k < claim.governed; ++k) whole_normals.push_back(dual.normals[claim.nodes[k]]);
  for (const Vector& normal : claim.normals) inward.push_back(-unit_vector(normal));
  Part part{&patch,
            {*grid_, settings.velocity.value_or(VectorExpression{}), claim.nodes, claim.governed},
            claim.governed,
            {executor, claim.normals},
            {executor, whole_normals},
            {executor, inward}};
  if (settings.turbulence) {
    const Vector normal = std::accumulate(patch.normals.begin(), patch.normals.end(), Vector{});
    std::array<double, 5> sums = {normal.x, normal.y, normal.z, std::reduce(patch.areas.begin(), patch.areas.end()),
                                  static_cast<double>(patch.size())};
    grid_->ranks().sum_each(std::span<double>(sums));
    const auto [nx, ny, nz, area, nodes] = sums;
    const int dimension = grid_->mesh().dimension;
    const bool is_ring = std::hypot(nx, ny, nz) < 1e-3 * area;
    part.drift_per_volume = (-1 / area) * (is_ring ? Vector{1, 0, 0} : unit_vector({nx, ny, nz}));
    part.modes = {executor,
                  turbulence_modes(*settings.turbulence, std::pow(area / nodes, 1.0 / (dimension - 1)), dimension)};
  }
  unsteady_ = unsteady_ || part.velocity.is_unsteady() || settings.turbulence ||
              (settings.flow_rate && settings.flow_rate->depends_on_time());
  parts_.push_back(std::move(part));
}

void BoundaryVelocity::move_to(double time) {
  if (unsteady_) update(time);
}

void BoundaryVelocity::set_rate(double time, const Array<Vector>& velocity, double dt, Array<Vector>& rate) {
  move_to(time);
  for (const Part& part : parts_)
    if (may_change(part)) part.velocity.set_rate(velocity, dt, rate);
}

void BoundaryVelocity::impose(Array<Vector>& velocity) {
  for (const Part& part : parts_)
    if (may_change(part)) part.velocity.impose(velocity);
  due_ = false;
}

void BoundaryVelocity::archive(Archive& archive) {
  archive.number("boundary_time", time_);
  for (Part& part : parts_)
    if (part.patch->settings.turbulence)
      archive.number("volume_passed." + part.patch->settings.name, part.volume_passed);
  due_ = due_ || archive.is_restoring();  // the case may have changed
}

void BoundaryVelocity::update(double time) {
  Outflow asked = {};
  for (Part& part : parts_) {
    if (part.patch->is_still_wall()) continue;
    const Outflow own = update(part, time);
    for (std::size_t k = 0; k < asked.size(); ++k) asked[k] += own[k];
  }
  if (closed_) balance(asked, time);
  time_ = time;
}

BoundaryVelocity::Outflow BoundaryVelocity::update(Part& part, double time) {
  const BoundarySettings& settings = part.patch->settings;
  Array<Vector>& values = part.velocity.values();
  if (settings.velocity) {
    part.velocity.evaluate(time);
  } else {
    values.copy_from(part.inward, values.size());
  }
  Outflow asked = {};
  if (settings.flow_rate) {
    const double wanted = -(*settings.flow_rate)({}, time),
                 present = outflow(part, part.own_normals)[MeasureOutflow::net];
    if (!std::isfinite(wanted)) refuse("{}: the flow rate is not finite at t = {}", settings.place, time);
    if (wanted != 0 && !(present < 0))
      refuse("{}: the profile carries nothing into the domain, so no flow rate can scale it", settings.place);
    adjust(part, part.own_normals, wanted == 0 ? 0 : wanted / present, 0);
    asked = {wanted, std::abs(wanted), 0};
  } else if (closed_) {
    asked = grid_->measure(part.patch->size(), MeasureOutflow{part.own_normals, values});
  }
  if (settings.turbulence) {
    const double mean = outflow(part, part.own_normals)[MeasureOutflow::net];
    part.volume_passed -= mean * (time - time_);
    launch(grid_->executor(), part.governed,
           AddFourierModes{part.modes, static_cast<int>(part.modes.size()), part.velocity.positions(), part.own_normals,
                           part.whole_normals, part.volume_passed * part.drift_per_volume, values});
    const auto [net, gross, sliding] = outflow(part, part.own_normals);
    if (gross > 0) adjust(part, part.own_normals, 1, (mean - net) / gross);
  }
  return asked;
}

void BoundaryVelocity::balance(const Outflow& asked, double time) {
  const auto [asked_net, asked_gross, sliding] = asked;
  if (std::abs(asked_net) > 0.025 * asked_gross + 1e-6 * sliding)
    refuse("{}: there is no outlet, yet the boundaries let in {:.6g} and let out {:.6g} at t = {:.6g}", source_,
           (asked_gross - asked_net) / 2, (asked_gross + asked_net) / 2, time);
  double net = 0, gross = 0;
  for (const Part& part : parts_) {
    if (part.patch->is_still_wall()) continue;
    const Outflow own = outflow(part, part.whole_normals);
    net += own[MeasureOutflow::net];
    gross += own[MeasureOutflow::gross];
  }
  for (Part& part : parts_)
    if (gross > 0 && !part.patch->is_still_wall()) adjust(part, part.whole_normals, 1, -net / gross);
}

BoundaryVelocity::Outflow BoundaryVelocity::outflow(const Part& part, const Array<Vector>& normals) {
  return grid_->measure(part.governed, MeasureOutflow{normals, part.velocity.values()});
}

void BoundaryVelocity::adjust(Part& part, const Array<Vector>& normals, double scale, double share) {
  launch(grid_->executor(), part.governed, AdjustOutflow{normals, scale, share, part.velocity.values()});
}

}  // namespace thalweg
