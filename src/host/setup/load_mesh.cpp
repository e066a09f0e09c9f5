#include "host/setup/load_mesh.hpp"

#include "core/host_memory.hpp"
#include "core/timer.hpp"
#include "host/files/mesh_file.hpp"
#include "host/positions.hpp"
#include "host/setup/box.hpp"
#include "host/setup/localise.hpp"
#include "host/setup/partition.hpp"
#include "host/setup/periodicity.hpp"
#include "host/setup/redistribution.hpp"
#include "host/setup/refinement.hpp"
#include "host/setup/spatial_order.hpp"

namespace thalweg {
namespace {

/// Refuses, before it is made, a mesh that the ranks' machines could not even set up.
void require_room(const Communicator& ranks, const std::string& source, double cells, int dimension, int refine) {
  constexpr double least_bytes_a_cell = 120;
  cells *= std::pow(2.0, dimension * refine);
  const auto machine = static_cast<double>(host_memory_bytes());
  const double available = ranks.size() * ranks.min(machine / ranks.node().size());
  if (cells * least_bytes_a_cell > available)
    refuse("{}: {:.3g} cells need more than {:.3g} GB of host memory, and these ranks have {:.3g} GB", source, cells,
           cells * least_bytes_a_cell * 1e-9, available * 1e-9);
}

/// Scales the positions, and puts a two-dimensional mesh into the plane z = 0.
void settle_positions(MeshSlice& mesh, double scale) {
  constexpr double largest = 1e30;
  mesh.ranks.together([&] {
    for (Vector& position : mesh.positions) {
      position = scale * position;
      if (!(dot(position, position) < largest * largest))
        refuse("{}: a node lies at {}, which is not a finite position", mesh.source, position_text(position, 3));
    }
  });
  if (mesh.dimension == 3) return;
  const Bounds bounds = bounds_of(mesh.positions).over(mesh.ranks);
  if (bounds.high.z - bounds.low.z > 1e-8 * bounds.longest_side())
    refuse(
        "{}: there are only surface cells, and they are not in a plane of constant z; is the volume meshed, and in "
        "Gmsh is it in a physical group?",
        mesh.source);
  for (Vector& position : mesh.positions) position.z = 0;
}

}  // namespace

MeshSlice source_mesh(const Communicator& ranks, const MeshOptions& options) {
  const ScopedTimer timer("read");
  if (options.box)
    require_room(ranks, "box", most_box_cells(*options.box), static_cast<int>(options.box->cells.size()), 0);
  MeshSlice mesh = options.box ? generate_box(ranks, *options.box) : read_mesh_file(ranks, options);
  const GlobalIndex unused = drop_unused_nodes(mesh);
  if (mesh.nodes.total() == 0) refuse("{}: the mesh has no cells", mesh.source);
  if (unused > 0 && !options.box)
    mesh.notes.push_back(fmt::format("dropped {} nodes that are no cell's corner", unused));
  settle_positions(mesh, options.scale);
  return mesh;
}

LocalMesh prepare_mesh(MeshSlice mesh, const MeshOptions& options, std::span<const GlobalIndex> stored_owned_ids) {
  // Parts of fewer nodes would be too ragged to stay in balance under refinement.
  constexpr GlobalIndex least_nodes_a_part = 4000;
  if (options.refine > 0)
    require_room(mesh.ranks, mesh.source, static_cast<double>(mesh.global_cells()), mesh.dimension, options.refine);
  join_periodic_nodes(mesh, options);
  if (options.refine > 0 || mesh.ranks.size() > 1) order_cells_in_space(mesh);
  const bool has_stored = mesh.ranks.any(!stored_owned_ids.empty());
  for (int level = 0; level < options.refine; ++level) {
    if (!has_stored && !mesh.partitioned && mesh.nodes.total() >= least_nodes_a_part * mesh.ranks.size())
      partition_mesh(mesh, options);
    refine_mesh(mesh);
  }
  if (has_stored) adopt_partition(mesh, stored_owned_ids);
  if (!mesh.partitioned) partition_mesh(mesh, options);
  LocalMesh local = localise_mesh(std::move(mesh));
  require_joined_faces(local, options);
  return local;
}

LocalMesh load_mesh(const Communicator& ranks, const MeshOptions& options,
                    std::span<const GlobalIndex> stored_owned_ids) {
  const ScopedTimer timer("mesh");
  return prepare_mesh(source_mesh(ranks, options), options, stored_owned_ids);
}

}  // namespace thalweg
