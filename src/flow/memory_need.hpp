// How much of its executor's memory a flow takes.
#pragma once

#include "device/executor.hpp"
#include "flow/settings.hpp"
#include "host/dual_mesh.hpp"

namespace thalweg {

/// An estimate from above, of this rank's arrays and those of its pressure solver.
std::size_t memory_need(const LocalMesh& mesh, const DualMesh& dual, const FlowSettings& settings);

/// Collective: the dual mesh, unless the flow would not fit.
DualMesh dual_that_fits(const Executor& executor, const LocalMesh& mesh, const FlowSettings& settings);

}  // namespace thalweg
