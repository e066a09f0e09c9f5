// The page that describes a run, from the files in its folder.
#pragma once

#include <filesystem>
#include <string>

namespace thalweg {

/// HTML. For a run that is still going, or was killed, it has the histories so far.
std::string describe_run(const std::filesystem::path& folder);

}  // namespace thalweg
