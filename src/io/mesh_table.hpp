// Reads the [mesh] table of a case.
#pragma once

#include "host/mesh_options.hpp"
#include "io/setting.hpp"

namespace thalweg {

MeshOptions read_mesh_table(const Setting& mesh);

}  // namespace thalweg
