// thalweg report: one HTML page about a run.
#pragma once

#include "app/command.hpp"

namespace thalweg {

struct ReportOptions {
  std::string folder;
};

Outcome report_command(const ReportOptions& options, const Context& context);

}  // namespace thalweg
