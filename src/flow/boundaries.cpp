#include "flow/boundaries.hpp"

#include <map>
#include <tuple>

#include "core/random.hpp"
#include "core/spelling.hpp"
#include "flow/slip_planes.hpp"

namespace thalweg {
namespace {

std::vector<Patch> join_entries(const LocalMesh& mesh, const DualMesh& dual, const FlowSettings& settings) {
  const auto& [without_z, out_of_plane] = settings.vector_forms;
  if (mesh.dimension == 3 && !without_z.empty())
    refuse("{}: the mesh is three-dimensional, so give three components", without_z);
  if (mesh.dimension == 2 && !out_of_plane.empty())
    refuse("{}: the mesh is two-dimensional, so z must be zero", out_of_plane);
  if (settings.fluid.bulk_velocity &&
      magnitude(mesh.lattice.part_across(unit_vector(*settings.fluid.bulk_velocity))) >= 1e-6)
    refuse("{}: fluid.bulk_velocity: the mesh must be periodic along it", settings.source);
  std::vector<std::string> names;
  for (const MeshBoundary& boundary : mesh.boundaries) names.push_back(boundary.name);
  std::vector<Patch> patches;
  for (const BoundarySettings& entry : settings.boundaries) {
    const auto found = std::ranges::find(names, entry.name);
    if (found == names.end())
      refuse("{}: the mesh has no such boundary, or it is periodic{}", entry.place,
             names.empty() ? "" : "; " + suggest_name(entry.name, names));
    patches.push_back({dual.boundaries[found - names.begin()], entry});
  }
  for (const std::string& name : names)
    if (!std::ranges::contains(settings.boundaries, name, &BoundarySettings::name))
      refuse("{}: the boundary '{}' of {} needs a [boundary] entry", settings.source, name, mesh.source);
  std::ranges::sort(patches, {}, [](const Patch& patch) {
    return std::tuple(patch.settings.type, !patch.is_still_wall(), patch.settings.name);
  });
  return patches;
}

}  // namespace

Claim::Claim(const Patch& patch, Buffer<Flag>& kinds) {
  const auto append = [&](bool taken) {
    for (Index k = 0; k < patch.size(); ++k) {
      if ((kinds[patch.nodes[k]] == Constraints::fixed) != taken) continue;
      nodes.push_back(patch.nodes[k]);
      normals.push_back(patch.normals[k]);
    }
  };
  append(false);
  governed = static_cast<Index>(nodes.size());
  append(true);
  for (const Index node : nodes) kinds[node] = Constraints::fixed;
}

Boundaries::Boundaries(const Grid& grid, const DualMesh& dual, const FlowSettings& settings)
    : patches_(join_entries(grid.mesh(), dual, settings)),
      kinds_(grid.owned(), Constraints::free),
      open_(grid.mesh().nodes(), 0) {
  for (const Patch& patch : patches_) {
    for (const Index node : patch.nodes) {
      if (patch.sets_velocity()) kinds_[node] = Constraints::fixed;
      if (patch.is_outlet()) open_[node] = 1;
    }
  }
  constrain_slip(grid);
  grid.mesh().halo.fill_ghosts(open_);
  device_kinds_ = Array<Flag>(grid.executor(), kinds_);
  device_open_ = grid.nodal<Flag>([&](Index node) { return open_[node]; });
}

void Boundaries::constrain_slip(const Grid& grid) {
  std::map<Index, SlipPlanes> planes;
  for (const Patch& patch : patches_) {
    const BoundaryType type = patch.settings.type;
    if (!patch.slips()) continue;
    for (Index k = 0; k < patch.size(); ++k)
      if (kinds_[patch.nodes[k]] != Constraints::fixed)
        planes[patch.nodes[k]].add(patch.facets_of(k), type == BoundaryType::symmetry);
  }
  if (planes.empty()) return;
  Buffer<Vector> axes(grid.owned(), Vector{});
  for (const auto& [node, around] : planes) std::tie(kinds_[node], axes[node]) = around.freedom(grid.mesh().dimension);
  axes_ = Array<Vector>(grid.executor(), axes);
}

const Patch& Boundaries::patch(const std::string& name, const std::string& place) const {
  std::vector<std::string> names;
  for (const Patch& patch : patches_) {
    if (patch.settings.name == name) return patch;
    names.push_back(patch.settings.name);
  }
  refuse("{}: there is no boundary '{}'; {}", place, name, suggest_name(name, names));
}

bool Boundaries::has_outlet() const { return !patches_.empty() && patches_.back().is_outlet(); }

bool Boundaries::agree_with(Archive& archive) const {
  std::uint64_t hash = 0;
  for (const Patch& patch : patches_)
    hash += hash_text(patch.settings.name,
                      scramble(2 * static_cast<int>(patch.settings.type) + (patch.settings.wall_law ? 1 : 0)));
  return archive.agrees_on("boundary_types", hash);
}

}  // namespace thalweg
