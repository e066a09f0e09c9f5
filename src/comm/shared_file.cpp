#include "comm/shared_file.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "comm/joint_exit.hpp"

namespace thalweg {
namespace {

constexpr std::size_t bytes_per_call = 1 << 30;  // MPI counts in an int.
constexpr std::size_t bytes_per_block = 1 << 18;

std::size_t hash_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

}  // namespace

MpiInfo::MpiInfo(const MpiIoHints& hints) {
  MPI_Info_create(&handle_);
  for (const auto& [key, value] : hints) MPI_Info_set(handle_, key.c_str(), value.c_str());
}

void require_file_on_all(const Communicator& ranks, const std::string& path, ExitCode code) {
  ranks.together([&] {
    if (access(path.c_str(), R_OK) == 0) return;
    const std::string cause = std::strerror(errno);
    if (ranks.is_root()) fail(code, "{}: cannot read the file: {}", path, cause);
    fail(code, "{}: {} on rank {}; all ranks must see the same folder", path, cause, ranks.rank());
  });
}

SharedFile::SharedFile(Communicator ranks, std::string path, const MpiIoHints& hints)
    : ranks_(std::move(ranks)), path_(std::move(path)) {
  require_file_on_all(ranks_, path_, ExitCode::other);
  check(MPI_File_open(ranks_.handle(), path_.c_str(), MPI_MODE_RDWR, MpiInfo(hints), &handle_));
}

SharedFile::~SharedFile() {
  // Closing waits for the other ranks, which an error of this rank's own may never let come.
  if (handle_ != MPI_FILE_NULL && std::uncaught_exceptions() == 0) MPI_File_close(&handle_);
}

void SharedFile::write(Offset start, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size(); done += bytes_per_block) {
    const std::string_view block = bytes.substr(done, bytes_per_block);
    written_.push_back({start + static_cast<Offset>(done), block.size(), hash_of(block)});
  }
  while (ranks_.any(!bytes.empty())) {
    const std::string_view part = bytes.substr(0, bytes_per_call);
    check(MPI_File_write_at_all(handle_, start, part.data(), narrow<int>(part.size()), MPI_BYTE, MPI_STATUS_IGNORE));
    start += std::ssize(part);
    bytes.remove_prefix(part.size());
  }
}

void SharedFile::close() {
  MPI_File closing = std::exchange(handle_, MPI_FILE_NULL);
  check(MPI_File_close(&closing));
  ranks_.together([&] { read_back(); });
}

void SharedFile::read_back() const {
  std::ifstream file(path_, std::ios::binary);
  std::string found;
  for (const Block& block : written_) {
    found.resize(block.size);
    file.seekg(block.start).read(found.data(), std::ssize(found));
    if (!file || hash_of(found) != block.hash) fail_to_write("it does not read back as written");
  }
}

void SharedFile::check(int result) const {
  fail_together_or_abort(ranks_, [&] {
    if (result == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(result, text.data(), &length);
    fail_to_write(fmt::format("MPI-IO says '{}'", text.data()));
  });
}

void SharedFile::fail_to_write(std::string_view cause) const {
  fail(ExitCode::other, "{}: cannot write, so the disk may be full: {}", path_, cause);
}

}  // namespace thalweg
