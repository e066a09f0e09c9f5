#include "flow/hydrostatics.hpp"

#include "flow/kernels/monitor_kernels.hpp"
#include "flow/kernels/transport_kernels.hpp"

namespace thalweg {

void Hydrostatics::allocate() {
  if (is_on()) return;
  for (auto* field : {&potential_, &rest_}) *field = grid_->nodal<double>();
  for (auto* field : {&slope_, &gradient_of_rest_}) *field = grid_->nodal<Vector>();
}

void Hydrostatics::differentiate() {
  grid_->sweep({potential_}, ScalarGradient{grid_->areas(), potential_, slope_}, grid_->scratch());
  steepest_ = grid_->collect<ScalarGradient>()[0];
}

void Hydrostatics::adopt(const Array<double>& potential) {
  allocate();
  potential_.copy_from(potential, grid_->owned());
  differentiate();
}

void Hydrostatics::split() {
  if (!is_on()) return;
  grid_->run(StoreBlend<double>{{{fields_->pressure}, {potential_, -1}}, rest_});
  grid_->run(StoreBlend<Vector>{{{fields_->gradient}, {slope_, -1}}, gradient_of_rest_});
  grid_->exchange({gradient_of_rest_});
}

void Hydrostatics::join() {
  if (!is_on()) return;
  grid_->run(StoreBlend<double>{{{rest_}, {potential_}}, fields_->pressure});
  grid_->run(StoreBlend<Vector>{{{gradient_of_rest_}, {slope_}}, fields_->gradient});
}

void Hydrostatics::clear_rest() {
  pressure().zero();
  gradient().zero();
  join();
}

void Hydrostatics::archive(Archive& archive) {
  const std::string name = "hydrostatic_pressure";
  if (archive.holds(name)) allocate();
  if (is_on()) archive.nodal(name, potential_);
  if (archive.holds(name)) differentiate();
}

}  // namespace thalweg
