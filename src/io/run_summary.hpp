// The figures of a run, as summary.json holds them.
#pragma once

#include "flow/flow.hpp"
#include "io/json.hpp"

namespace thalweg {

/// Collective: what [[expect]] can ask about, under dotted names.
std::vector<Figure> run_figures(const LocalMesh& mesh, Flow& flow);

Json nest_figures(std::span<const Figure> figures);

/// Collective: of the bits of the flow's fields and the global numbers of their nodes.
std::string checksum_of_fields(const LocalMesh& mesh, Flow& flow);

}  // namespace thalweg
