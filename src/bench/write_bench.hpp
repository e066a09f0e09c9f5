// thalweg bench write: how fast snapshots reach the disk, beside a plain write of as many bytes.
#pragma once

#include "app/command.hpp"

namespace thalweg {

struct BenchWriteOptions {
  std::string folder = ".";  ///< On the file system to measure. What is written there is deleted again.
  int cells = 90;            ///< Along each edge of a cube of tetrahedra.
  int repeat = 5;
};

Outcome bench_write_command(const BenchWriteOptions& options, const Context& context);

}  // namespace thalweg
