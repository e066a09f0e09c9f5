// A folder that all ranks share for the length of a test.
#pragma once

#include <optional>

#include "core/temporary_folder.hpp"
#include "support/world.hpp"

namespace thalweg::test {

class ScratchFolder {
 public:
  ScratchFolder() {
    world().on_root([&] { path_ = on_root_.emplace().path; });
    world().broadcast(path_);
  }
  ~ScratchFolder() { world().barrier(); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::optional<TemporaryFolder> on_root_;
  std::string path_;
};

}  // namespace thalweg::test
