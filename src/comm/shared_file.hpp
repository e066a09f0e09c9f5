// A file into which all ranks write by collective MPI-IO. Every call is collective, and a failure throws on all.
#pragma once

#include <map>
#include <string>

#include "comm/communicator.hpp"

namespace thalweg {

using MpiIoHints = std::map<std::string, std::string>;

/// Owns hints in the form that MPI takes.
class MpiInfo {
 public:
  explicit MpiInfo(const MpiIoHints& hints);
  ~MpiInfo() { MPI_Info_free(&handle_); }
  MpiInfo(const MpiInfo&) = delete;
  MpiInfo& operator=(const MpiInfo&) = delete;
  operator MPI_Info() const { return handle_; }

 private:
  MPI_Info handle_{};
};

/// Fails with `code` unless every rank can read the file. MPI_File_open hangs if only some can.
void require_file_on_all(const Communicator& ranks, const std::string& path, ExitCode code);

class SharedFile {
 public:
  /// The file must exist.
  SharedFile(Communicator ranks, std::string path, const MpiIoHints& hints);
  ~SharedFile();
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;

  /// Each rank gives its own bytes, which may be none, and their place in the file.
  void write(Offset start, std::string_view bytes);
  /// Also reads back what was written, since Open MPI reports success for collective writes to a full disk.
  void close();

 private:
  struct Block {
    Offset start;
    std::size_t size, hash;
  };

  void check(int result) const;
  [[noreturn]] void fail_to_write(std::string_view cause) const;
  void read_back() const;

  Communicator ranks_;
  std::string path_;
  MPI_File handle_ = MPI_FILE_NULL;
  std::vector<Block> written_;
};

}  // namespace thalweg
