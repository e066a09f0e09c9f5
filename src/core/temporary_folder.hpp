// A new folder that is removed with all that it holds.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "core/error.hpp"

namespace thalweg {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "thalweg-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      fail(ExitCode::other, "cannot make {}: {}", name, std::generic_category().message(errno));
    path = name;
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::filesystem::path path;
};

}  // namespace thalweg
