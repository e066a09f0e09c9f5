#include "io/checked_file.hpp"

#include "comm/ownership.hpp"
#include "io/files.hpp"

namespace thalweg {
namespace {

std::uint64_t checksum_of_bytes(std::span<const std::uint8_t> bytes) {
  return checksum_part<std::uint64_t>(std::vector<std::uint64_t>(bytes.begin(), bytes.end()), 0);
}

template <class T>
void verify_datasets(const Communicator& ranks, const Hdf5File& file, const std::string& path, const Json& checksums) {
  for (const std::string& dataset : checksums.keys()) {
    const auto [rows, columns] = file.extent(dataset);
    const Ownership slices = Ownership::even(ranks, rows);
    const auto values = file.read<T>(dataset, slices.first(), slices.count(), narrow<int>(columns));
    const std::uint64_t found = ranks.sum(checksum_part<T>(values, slices.first() * columns));
    if (hexadecimal(found) != checksums[dataset].text()) refuse("{}: the checksum of {} is wrong", path, dataset);
  }
}

}  // namespace

CheckedFileWriter::CheckedFileWriter(const Communicator& ranks, const std::filesystem::path& path,
                                     const Hdf5File::Hints& hints)
    : ranks_(ranks), path_(path), file_(Hdf5File::create(ranks, partial_path(path), hints)) {}

Offset CheckedFileWriter::values_on_lower_ranks(Offset own) const {
  const auto counts = ranks_.all_gather(own);
  return std::accumulate(counts.begin(), counts.begin() + ranks_.rank(), Offset{0});
}

void CheckedFileWriter::publish(int format_version, Json manifest) {
  std::string text =
      manifest.set("real_checksums", real_checksums_).set("integer_checksums", integer_checksums_).dump();
  ranks_.broadcast(text);
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  file_.write_from_root<std::uint8_t>("manifest", bytes);
  file_.set_attribute("manifest_checksum", checksum_of_bytes(bytes));
  file_.set_attribute("format_version", format_version);
  file_.close();
  ranks_.together([&] { sync_file(partial_path(path_)); });
  try {
    verify_checked_file(ranks_, partial_path(path_));
  } catch (const Error& error) {
    fail(ExitCode::other, "{}; it was written just now, so the disk may be full", error.what());
  }
  ranks_.on_root([&] { publish_file(path_); });
}

Json verify_checked_file(const Communicator& ranks, const std::filesystem::path& path) {
  const auto file = Hdf5File::open(ranks, path);
  const auto bytes = file.read_all<std::uint8_t>("manifest");
  if (ranks.any(checksum_of_bytes(bytes) != file.attribute<std::uint64_t>("manifest_checksum"))) {
    refuse("{}: the checksum of its manifest is wrong", path.string());
  }
  const Json manifest = Json::parse(bytes_of(bytes), path.string());
  verify_datasets<double>(ranks, file, path, manifest["real_checksums"]);
  verify_datasets<std::int64_t>(ranks, file, path, manifest["integer_checksums"]);
  return manifest;
}

}  // namespace thalweg
