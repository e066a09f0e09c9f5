#include "core/text_file.hpp"

#include <cerrno>
#include <fstream>

#include "core/error.hpp"
#include "core/threads.hpp"

namespace thalweg {

TextFile::TextFile(const std::filesystem::path& path) : name_(path.string()) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) refuse("{}: cannot be read: {}", name_, error.message());
  bytes_.resize(size);
  // Most of the time goes to first touching the memory, which threads can share.
  const auto read_part = [&](std::size_t first, std::size_t last) {
    std::ifstream file(path, std::ios::binary);
    if (!file.seekg(static_cast<std::streamoff>(first))
             .read(bytes_.data() + first, static_cast<std::streamsize>(last - first)))
      refuse("{}: cannot be read: {}", name_, std::generic_category().message(errno));
  };
  parallel_ranges(bytes_.size(), read_part, 1 << 20);
  if (text().starts_with("\xff\xfe") || text().starts_with("\xfe\xff"))
    refuse("{}: the text is in UTF-16; save it as UTF-8", name_);
}

TextFile::TextFile(std::string name, std::string_view content)
    : name_(std::move(name)), bytes_(content.begin(), content.end()) {}

std::string_view TextFile::text() const {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  const std::string_view all(bytes_.data(), bytes_.size());
  return all.substr(all.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

}  // namespace thalweg
