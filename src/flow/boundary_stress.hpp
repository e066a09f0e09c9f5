// The viscous stress on a boundary that the Laplacian leaves out.
//
// The Laplacian gives a boundary the traction nu du/dn, and the true one also has nu (grad u)' n. Without divergence
// that is nu (n x grad) x u, which by Stokes's theorem needs only the velocity round each face. It has a tangential
// part on a slip wall that is curved, and on a wall whose velocity varies along it.
#pragma once

#include "flow/archive.hpp"
#include "flow/boundaries.hpp"

namespace thalweg {

class BoundaryStress {
 public:
  /// Collective. On a flat slip wall the stress is normal, so it matters only to `forces`.
  BoundaryStress(const Grid& grid, const Boundaries& boundaries, std::span<const ForceSettings> forces);

  [[nodiscard]] bool is_on() const { return is_on_; }
  /// The velocity must have current ghosts.
  void add(const Array<Vector>& velocity, const Diffusivity& viscosity, Array<Vector>& acceleration);
  void archive(Archive& archive);

 private:
  Executor* executor_;
  bool is_on_ = false;
  Array<Index> nodes_;
  SlicedEll<double> stencils_;
  ArrayTriple<double> arms_;
  Array<Vector> last_turn_;
};

}  // namespace thalweg
