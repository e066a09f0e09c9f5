// A new folder that is removed with all that it holds.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "core/error.hpp"

namespace thalweg {

class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path()) {
    std::string name = parent / "thalweg-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      refuse("{}: cannot make a folder: {}", parent.string(), std::generic_category().message(errno));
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
