// thalweg bench write: how fast snapshots reach the disk, beside a plain write of as many bytes.
#pragma once

#include "comm/communicator.hpp"
#include "io/json.hpp"

namespace thalweg {

struct WriteBenchOptions {
  std::string folder = ".";  ///< On the file system to measure. What is written there is deleted again.
  int cells = 90;            ///< Along each edge of a cube of tetrahedra.
  int repeat = 5;
};

/// Collective.
Json bench_write(const WriteBenchOptions& options, const Communicator& ranks);

}  // namespace thalweg
