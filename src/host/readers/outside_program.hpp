// Runs another program, with no shell and outside our MPI job.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace thalweg {

/// Puts its output in `log`, and returns whether it succeeded. If it cannot start, says that `purpose` needs it.
bool run_program(std::vector<std::string> words, const std::filesystem::path& log, const std::string& purpose);

}  // namespace thalweg
