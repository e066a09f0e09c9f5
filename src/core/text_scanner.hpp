// A fast cursor over a file in memory, whose errors name the file and the line.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text_file.hpp"
#include "core/types.hpp"

namespace thalweg {

/// Cheap to copy; cursors on one file may run on different threads. The file must outlive them.
class TextScanner {
 public:
  explicit TextScanner(const TextFile& file) : TextScanner(file, file.text()) {}
  /// A cursor confined to `range`, a part of the file's text.
  TextScanner(const TextFile& file, std::string_view range)
      : file_(&file), at_(range.data()), end_(range.data() + range.size()) {}

  [[nodiscard]] const TextFile& file() const { return *file_; }
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
  /// The rest, cut at line ends into `parts` cursors, of which some may be empty.
  [[nodiscard]] std::vector<TextScanner> split(int parts) const;

  /// Skips white space, and says whether nothing is left.
  bool at_end() {
    while (at_ != end_ && is_space(*at_)) ++at_;
    return at_ == end_;
  }
  /// Skips white space within the line, and says whether the line is over.
  bool at_line_end() {
    while (at_ != end_ && *at_ != '\n' && is_space(*at_)) ++at_;
    return at_ == end_ || *at_ == '\n';
  }
  /// The next character that is not white space, or '\0'.
  char peek() { return at_end() ? '\0' : *at_; }
  /// Skips white space and lines that start with '%', and says whether anything is left.
  bool skip_comments() {
    while (peek() == '%') line();
    return !at_end();
  }
  /// Refuses a text whose lines all end in a carriage return alone.
  void require_line_feeds() const;
  /// Skips white space, and then `text` if it comes next.
  bool accept(std::string_view text);

  /// The next run of characters without white space; empty at the end.
  std::string_view word();
  /// What is left of this line, trimmed. Moves to the start of the next.
  std::string_view line();

  /// Numbers may be on a later line, and must end at white space or a closing parenthesis.
  std::int64_t integer(int base = 10);
  /// Takes Fortran's exponents too, and "nan" and "inf".
  double real();
  /// Refuses a negative count of items, or one that the rest is too short to hold.
  [[nodiscard]] std::int64_t plausible(std::int64_t count, std::size_t least_bytes_each) const;

  std::string_view bytes(std::size_t count) {
    if (count > rest().size()) refuse_here("the file ends too early");
    return {std::exchange(at_, at_ + count), count};
  }
  template <class T>
  T binary() {
    T value;
    std::memcpy(&value, bytes(sizeof(T)).data(), sizeof(T));
    return value;
  }

  /// Refuses the file as "name:line: cause".
  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    refuse_here(fmt::format(format, std::forward<Args>(args)...));
  }
  /// Refuses the file, quoting what stands where `what` should.
  [[noreturn]] void refuse_expecting(std::string_view what) const;

  static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

 private:
  [[noreturn]] void refuse_here(std::string_view cause) const;
  [[nodiscard]] const char* start_of_number();
  [[nodiscard]] bool ends_number(const char* at) const { return at == end_ || is_space(*at) || *at == ')'; }

  const TextFile* file_;
  const char* at_;
  const char* end_;
};

std::string_view trim(std::string_view text);
/// Compares ASCII letters without regard to case.
bool same_letters(std::string_view a, std::string_view b);

}  // namespace thalweg
