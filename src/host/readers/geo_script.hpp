// Meshes a Gmsh script by running the gmsh program.
#pragma once

#include <filesystem>
#include <map>

#include "host/mesh_slice.hpp"

namespace thalweg {

/// Each parameter is given by -setnumber. No shell is involved.
MeshSlice mesh_geo_script(const std::filesystem::path& script, const std::map<std::string, double>& parameters);

}  // namespace thalweg
