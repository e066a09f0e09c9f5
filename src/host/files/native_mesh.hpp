// Thalweg's own mesh format, which ranks read in slices. docs/formats.md describes it. Both calls are collective.
#pragma once

#include <filesystem>

#include "host/mesh_slice.hpp"

namespace thalweg {

/// The mesh must be as source_mesh() gives it.
void write_native_mesh(const MeshSlice& mesh, const std::filesystem::path& path);

MeshSlice read_native_mesh(const Communicator& ranks, const std::filesystem::path& path);

}  // namespace thalweg
