// The tables of a case that say what to measure: forces, probes, lines, plane averages and statistics.
#pragma once

#include "flow/settings.hpp"
#include "io/setting.hpp"

namespace thalweg {

void read_measurement_tables(const Setting& root, FlowSettings& flow);

}  // namespace thalweg
