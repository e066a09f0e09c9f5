// An HDF5 file with a manifest, which holds a checksum of each dataset and is itself checksummed.
#pragma once

#include "hdf5/hdf5_file.hpp"
#include "io/checksum.hpp"
#include "io/json.hpp"

namespace thalweg {

/// Every operation is collective.
class CheckedFileWriter {
 public:
  CheckedFileWriter(const Communicator& ranks, const std::filesystem::path& path, const Hdf5File::Hints& hints);

  /// Writes all ranks' rows of doubles or of 64-bit integers, in rank order.
  template <class T>
  void write(const std::string& dataset, std::span<const T> values, int columns = 1);

  /// Adds the checksums to the root's `manifest`, and writes it. Then reads the file back, because MPI-IO does not
  /// report every failed write, and only then gives it its name.
  void publish(int format_version, Json manifest);

 private:
  Communicator ranks_;
  std::filesystem::path path_;
  Hdf5File file_;
  Json real_checksums_, integer_checksums_;
};

/// Collective: the manifest. Refuses a file of which any part is not as it was written.
Json verify_checked_file(const Communicator& ranks, const std::filesystem::path& path);

}  // namespace thalweg
