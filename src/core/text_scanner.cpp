#include "core/text_scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace thalweg {

std::vector<TextScanner> TextScanner::split(int parts) const {
  std::vector<TextScanner> cursors;
  const char* first = at_;
  for (int left = parts; left > 0; --left) {
    const char* last = std::find(first + (end_ - first) / left, end_, '\n');
    if (last != end_) ++last;
    cursors.emplace_back(*file_, std::string_view(std::exchange(first, last), last));
  }
  return cursors;
}

bool TextScanner::accept(std::string_view text) {
  if (at_end() || !rest().starts_with(text)) return false;
  at_ += text.size();
  return true;
}

void TextScanner::require_line_feeds() const {
  if (const auto first = TextScanner(*this).line(); first.size() == trim(rest()).size() && first.contains('\r'))
    refuse("the lines end in a carriage return alone; save the file with line feeds");
}

std::string_view TextScanner::word() {
  at_end();
  return bytes(std::find_if(at_, end_, is_space) - at_);
}

std::string_view TextScanner::line() {
  const auto length = rest().find('\n');
  return trim(bytes(length == std::string_view::npos ? rest().size() : length + 1));
}

const char* TextScanner::start_of_number() { return peek() == '+' ? at_ + 1 : at_; }

std::int64_t TextScanner::integer(int base) {
  std::int64_t value = 0;
  const char* first = start_of_number();
  const auto [last, error] = std::from_chars(first, end_, value, base);
  if (error != std::errc{} || !ends_number(last)) refuse_expecting("a whole number");
  at_ = last;
  return value;
}

double TextScanner::real() {
  double value = 0;
  const char* first = start_of_number();
  auto [last, error] = fast_float::from_chars(first, end_, value);
  if (error == std::errc{} && last != end_ && (*last == 'D' || *last == 'd')) {
    std::string copy(first, std::find_if(last, end_, [](char c) { return is_space(c) || c == ')'; }));
    copy[last - first] = 'e';
    last = first + (fast_float::from_chars(copy.data(), copy.data() + copy.size(), value).ptr - copy.data());
  }
  if (error == std::errc::invalid_argument || !ends_number(last)) refuse_expecting("a number");
  at_ = last;
  return value;
}

std::int64_t TextScanner::plausible(std::int64_t count, std::size_t least_bytes_each) const {
  if (count < 0) refuse("the count {} is negative", count);
  if (static_cast<std::size_t>(count) > (rest().size() + 1) / least_bytes_each)
    refuse("a count of {} is more than the rest of the file could hold; is it truncated?", count);
  return count;
}

void TextScanner::refuse_expecting(std::string_view what) const {
  constexpr std::size_t longest_quote = 40;
  std::string found(TextScanner(*this).word().substr(0, longest_quote));
  if (found.empty()) refuse("expected {}, but the {} ends", what, end_ == file_->text().end() ? "file" : "line");
  std::ranges::replace_if(found, [](unsigned char c) { return std::isprint(c) == 0; }, '?');
  refuse("expected {}, found \"{}\"", what, found);
}

void TextScanner::refuse_here(std::string_view cause) const {
  thalweg::refuse("{}:{}: {}", file_->name(), 1 + std::count(file_->text().data(), at_, '\n'), cause);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && TextScanner::is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && TextScanner::is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

}  // namespace thalweg
