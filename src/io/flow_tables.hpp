// The physics tables of a case file.
#pragma once

#include "flow/settings.hpp"
#include "io/setting.hpp"

namespace thalweg {

/// Reads all but [mesh], [output], [[expect]], and the keys of [time] that end a run.
FlowSettings read_flow_tables(const Setting& root);

}  // namespace thalweg
