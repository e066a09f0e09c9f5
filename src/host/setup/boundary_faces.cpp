#include "host/setup/boundary_faces.hpp"

#include "core/timer.hpp"
#include "host/positions.hpp"
#include "host/setup/key_numbering.hpp"
#include "host/setup/open_faces.hpp"

namespace thalweg {
namespace {

constexpr std::string_view untagged_name = "untagged";

struct FaceTag {
  FaceKey key;
  GlobalIndex group_size, boundary;
  auto operator<=>(const FaceTag&) const = default;
};

/// Counts, for each boundary, the faces whose least corner is this rank's, so that sums count each face once.
class BoundaryFinder {
 public:
  BoundaryFinder(MeshSlice& mesh, const ElementGroup& group) : mesh_(mesh), group_(group) {
    auto& names = mesh.boundary_names;
    untagged_ = std::ranges::find(names, untagged_name) - names.begin();
    if (untagged_ == std::ssize(names)) names.emplace_back(untagged_name);
    for (const std::string& name : names) {
      MeshBoundary& boundary = boundaries_.emplace_back(MeshBoundary{name});
      for (const Elements& faces : mesh.faces()) boundary.faces.push_back({faces.shape, {}});
    }
    exterior_.resize(names.size());
    yielded_.resize(names.size());
    unmatched_.resize(names.size());
    read_tags();
  }

  void assign(const OpenFace& face) {
    const auto found = std::ranges::equal_range(tags_, face.key, {}, &FaceTag::key);
    const GlobalIndex counted = counts_here(face.key) ? 1 : 0;
    for (const FaceTag& tag : found) {
      unmatched_[tag.boundary] -= counted;
      if (!face.periodic && tag.boundary != found.front().boundary) yielded_[tag.boundary] += counted;
    }
    if (face.periodic) return;
    const GlobalIndex boundary = found.empty() ? untagged_ : found.front().boundary;
    exterior_[boundary] += counted;
    Buffer<Index>& points = boundaries_[boundary].faces[face.size == 4 ? 1 : 0].points;
    for (const Index point : std::span(face.points).first(face.size)) {
      points.push_back(point);
      if (found.empty()) untagged_bounds_.include(group_.points[point]);
    }
  }

  std::vector<MeshBoundary> finish() {
    for (auto* counts : {&exterior_, &yielded_, &unmatched_}) mesh_.ranks.sum_each<GlobalIndex>(*counts);
    for (std::size_t b = 0; b < boundaries_.size(); ++b) {
      const std::string& name = boundaries_[b].name;
      boundaries_[b].global_faces = exterior_[b];
      if (yielded_[b] > 0)
        mesh_.notes.push_back(
            fmt::format("{} faces of '{}' went to a smaller group that also has them", yielded_[b], name));
      if (unmatched_[b] > 0 && exterior_[b] > 0)
        refuse(
            "{}: {} faces of the boundary '{}' are not on the exterior; a thin wall needs nodes of its own on each "
            "side, and an interface a group of its own",
            mesh_.source, unmatched_[b], name);
      if (unmatched_[b] > 0)
        mesh_.notes.push_back(
            fmt::format("ignored the {} faces of '{}', which are not on the exterior", unmatched_[b], name));
    }
    if (const Bounds bounds = untagged_bounds_.over(mesh_.ranks); bounds.longest_side() >= 0)
      mesh_.notes.push_back(fmt::format("exterior faces in no group form the boundary '{}', between {} and {}",
                                        untagged_name, position_text(bounds.low, mesh_.dimension),
                                        position_text(bounds.high, mesh_.dimension)));
    std::erase_if(boundaries_, [](const MeshBoundary& boundary) { return boundary.global_faces == 0; });
    return std::move(boundaries_);
  }

 private:
  [[nodiscard]] bool counts_here(const FaceKey& key) const {
    return mesh_.ranks.size() == 1 || own_nodes_.find(key[0]) >= 0;
  }

  void read_tags() {
    for (const Elements& faces : mesh_.faces())
      for (Offset face = 0; face < faces.size(); ++face)
        tags_.push_back({face_key(faces[face]), 0, faces.labels[face]});
    std::ranges::sort(tags_);
    tags_.erase(std::unique(tags_.begin(), tags_.end()), tags_.end());
    for (Index node = 0; node < group_.nodes() && mesh_.ranks.size() > 1; ++node)
      if (group_.owns(node)) own_nodes_.insert(group_.corners[node]);
    for (const FaceTag& tag : tags_) unmatched_[tag.boundary] += counts_here(tag.key) ? 1 : 0;
    std::vector<GlobalIndex> sizes = unmatched_;
    mesh_.ranks.sum_each<GlobalIndex>(sizes);
    for (FaceTag& tag : tags_) tag.group_size = sizes[tag.boundary];
    std::ranges::sort(tags_);
  }

  MeshSlice& mesh_;
  const ElementGroup& group_;
  GlobalIndex untagged_;
  std::vector<MeshBoundary> boundaries_;
  Buffer<FaceTag> tags_;
  KeyNumbering<GlobalIndex> own_nodes_;
  std::vector<GlobalIndex> exterior_, yielded_, unmatched_;
  Bounds untagged_bounds_;
};

}  // namespace

std::vector<MeshBoundary> find_boundaries(MeshSlice& mesh, const ElementGroup& group) {
  const ScopedTimer timer("boundaries");
  Buffer<OpenFace> open;
  mesh.ranks.together([&] { open = find_open_faces(mesh, group); });
  BoundaryFinder finder(mesh, group);
  for (const OpenFace& face : open) finder.assign(face);
  return finder.finish();
}

}  // namespace thalweg
