// The case's boundary entries joined to the mesh's boundaries, and what they make of each node.
#pragma once

#include <functional>

#include "flow/archive.hpp"
#include "flow/settings.hpp"

namespace thalweg {

struct Patch : DualBoundary {
  BoundarySettings settings;

  [[nodiscard]] Index size() const { return static_cast<Index>(nodes.size()); }
  [[nodiscard]] bool is_wall() const { return settings.type == BoundaryType::wall; }
  [[nodiscard]] bool is_inlet() const { return settings.type == BoundaryType::inlet; }
  [[nodiscard]] bool is_outlet() const { return settings.type == BoundaryType::outlet; }
  [[nodiscard]] bool sets_velocity() const { return is_wall() || is_inlet(); }
  [[nodiscard]] bool slips() const { return !sets_velocity() && !is_outlet(); }
  [[nodiscard]] bool is_still_wall() const { return is_wall() && (!settings.velocity || settings.velocity->is_zero()); }
};

/// A patch's nodes, starting with those that no earlier patch has claimed.
struct Claim {
  /// Marks the nodes that it takes as Constraints::fixed.
  Claim(const Patch& patch, Buffer<Flag>& kinds);
  Buffer<Index> nodes;
  Buffer<Vector> normals;
  Index governed = 0;
};

class Boundaries {
 public:
  /// Refuses an entry without a boundary, and a boundary without an entry.
  Boundaries(const Grid& grid, const DualMesh& dual, const FlowSettings& settings);

  /// In order of precedence: walls at rest, moving walls, inlets, slip and symmetry, outlets; then by name.
  [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }
  /// `place` starts the message if there is none of this name.
  [[nodiscard]] const Patch& patch(const std::string& name, const std::string& place) const;
  [[nodiscard]] bool has_outlet() const;
  /// Archives the boundaries' types and wall laws. False if the state to restore is known to have had others.
  [[nodiscard]] bool agree_with(Archive& archive) const;

  /// For each owned node, the sum of its areas, or its normals, on the patches for which chosen(patch) holds.
  template <class Chosen>
  [[nodiscard]] Buffer<double> areas_on(const Chosen& chosen) const {
    return sum_on(chosen, &Patch::areas);
  }
  template <class Chosen>
  [[nodiscard]] Buffer<Vector> normals_on(const Chosen& chosen) const {
    return sum_on(chosen, &Patch::normals);
  }

  /// Of the velocity.
  [[nodiscard]] Constraints constraints() const { return {device_kinds_, axes_}; }
  [[nodiscard]] const Buffer<Flag>& kinds() const { return kinds_; }
  /// One at outlet nodes, where the pressure is fixed. The host's has ghosts.
  [[nodiscard]] const Buffer<Index>& open() const { return open_; }
  [[nodiscard]] View<const Flag> device_open() const { return device_open_; }

 private:
  template <class Chosen, class T>
  [[nodiscard]] Buffer<T> sum_on(const Chosen& chosen, Buffer<T> DualBoundary::* parts) const {
    Buffer<T> sums(kinds_.size(), T{});
    for (const Patch& patch : patches_)
      if (std::invoke(chosen, patch))
        for (Index k = 0; k < patch.size(); ++k) sums[patch.nodes[k]] += (patch.*parts)[k];
    return sums;
  }
  void constrain_slip(const Grid& grid);

  std::vector<Patch> patches_;
  Buffer<Flag> kinds_;
  Buffer<Index> open_;
  Array<Flag> device_kinds_, device_open_;
  Array<Vector> axes_;
};

}  // namespace thalweg
