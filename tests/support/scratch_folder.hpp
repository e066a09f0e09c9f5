// A folder that all ranks share for the length of a test.
#pragma once

#include <cstdlib>
#include <filesystem>

#include "support/world.hpp"

namespace thalweg::test {

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "thalweg-XXXXXX";
    if (world().is_root() && mkdtemp(name.data()) == nullptr) ADD_FAILURE() << "cannot make " << name;
    world().broadcast(name);
    path_ = name;
  }
  ~ScratchFolder() {
    world().barrier();
    std::error_code ignored;
    if (world().is_root()) std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace thalweg::test
