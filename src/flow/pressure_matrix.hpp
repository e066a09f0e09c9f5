// The matrix of the pressure equation.
#pragma once

#include "comm/distributed_matrix.hpp"
#include "host/dual_mesh.hpp"

namespace thalweg {

/// The Laplacian. An outlet node, where `open` is not zero, keeps only its diagonal and is in no other row.
DistributedMatrix pressure_matrix(const LocalMesh& mesh, const DualMesh& dual, const Buffer<Index>& open);

}  // namespace thalweg
