// The velocity on walls and inlets.
#pragma once

#include "flow/archive.hpp"
#include "flow/boundaries.hpp"
#include "flow/formula.hpp"

namespace thalweg {

/// Without an outlet, what flows in must flow out. A small mismatch, such as two profiles have once they are sampled on
/// a mesh, is spread over them; a large one is refused.
class BoundaryVelocity {
 public:
  /// Holds the values at time zero.
  BoundaryVelocity(Grid& grid, const DualMesh& dual, const Boundaries& boundaries, std::string source);

  [[nodiscard]] bool is_unsteady() const { return unsteady_; }
  void move_to(double time);
  /// Moves on to the values at `time`, and gives the nodes the rate that takes `velocity` there in `dt`.
  void set_rate(double time, const Array<Vector>& velocity, double dt, Array<Vector>& rate);
  void impose(Array<Vector>& velocity);
  void archive(Archive& archive);

 private:
  struct Part {
    const Patch* patch;
    Prescribed<Vector> velocity;
    Index governed;
    Array<Vector> own_normals;    ///< On this patch alone.
    Array<Vector> whole_normals;  ///< On the whole boundary, for the governed nodes.
    Array<Vector> inward;         ///< The profile of an inlet that has only a flow rate.
    Array<FourierMode> modes;
    Vector drift_per_volume = {};
    double volume_passed = 0;
  };
  using Outflow = std::array<double, MeasureOutflow::sums>;

  [[nodiscard]] bool may_change(const Part& part) const { return due_ || (unsteady_ && !part.patch->is_still_wall()); }
  void add_part(const DualMesh& dual, const Patch& patch, const Claim& claim);
  void update(double time);
  /// Returns the outflow that the case asks for, before other boundaries take their nodes.
  Outflow update(Part& part, double time);
  void balance(const Outflow& asked, double time);
  Outflow outflow(const Part& part, const Array<Vector>& normals);
  void adjust(Part& part, const Array<Vector>& normals, double scale, double share);

  Grid* grid_;
  std::string source_;
  std::vector<Part> parts_;
  bool closed_, unsteady_ = false;
  bool due_ = true;  ///< The field may not hold the values yet.
  double time_ = 0;
};

}  // namespace thalweg
