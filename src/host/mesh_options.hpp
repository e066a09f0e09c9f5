// The [mesh] table of a case.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/vec3.hpp"

namespace thalweg {

/// In two dimensions `hex` gives quadrilaterals and `tet` triangles. `mixed` has every shape of the dimension.
enum class BoxElement { hex, tet, prism, pyramid, mixed, quad = hex, tri = tet };

/// Its boundaries are xmin, xmax, ymin, ymax, zmin and zmax.
struct BoxOptions {
  std::vector<GlobalIndex> cells;  ///< Along each of two or three axes.
  Vector min = {0, 0, 0};
  Vector max = {1, 1, 1};
  BoxElement element = BoxElement::hex;
  Vector stretch = {0, 0, 0};  ///< Clusters nodes at both ends of an axis, as tanh(stretch s) for s in [-1, 1].
  double jitter = 0;           ///< Moves nodes at random by up to this fraction of the spacing.
  std::uint64_t seed = 0;
};

enum class Partitioner { automatic, metis, scotch };

/// Gmsh need not mesh a script alike twice, so a run keeps the mesh for its restarts. Either member may be empty.
struct MeshKeeper {
  std::filesystem::path kept;                       ///< Serves if it was made from the same script and parameters.
  std::function<void(std::string_view file)> keep;  ///< Is given a new mesh, on the root.
};

struct MeshOptions {
  std::filesystem::path file;
  std::map<std::string, double> parameters;  ///< Of a .geo file.
  MeshKeeper keeper;
  std::optional<BoxOptions> box;  ///< In place of a file.
  double scale = 1;               ///< Multiplies all coordinates.
  int refine = 0;
  std::vector<std::array<std::string, 2>> periodic;  ///< Pairs of boundaries.
  bool periodic_from_file = false;
  Partitioner partitioner = Partitioner::automatic;
  bool even_neighbours = false;  ///< Accepts a larger cut so that no rank has many more neighbours than the rest.
};

}  // namespace thalweg
