#include "app/report.hpp"

#include "core/log.hpp"
#include "io/files.hpp"
#include "io/run_report.hpp"

namespace thalweg {

Outcome report_command(const ReportOptions& options, const Context& context) {
  const auto page = std::filesystem::path(options.folder) / "report.html";
  context.ranks.on_root([&] { replace_file(page, describe_run(options.folder)); });
  log_line("Open {}", std::filesystem::absolute(page).string());
  return {Json().set("report", page.string())};
}

}  // namespace thalweg
