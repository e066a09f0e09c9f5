// Pictures of the flow, made by the ranks that hold it so that a report never has to read a large mesh.
#pragma once

#include <filesystem>

#include "io/output_piece.hpp"
#include "io/slice.hpp"

namespace thalweg {

/// Collective: writes vorticity.png, speed.png and index.json, which holds their captions and scales, into `folder`.
void write_pictures(const std::filesystem::path& folder, const LocalMesh& mesh, std::optional<int> normal_axis,
                    double time, const NodeField& velocity, const NodeField& vorticity);

}  // namespace thalweg
