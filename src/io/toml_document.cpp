#include "io/toml_document.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/error.hpp"

namespace thalweg {
namespace {

constexpr int max_toml_nesting = 16;

/// The position of the last character of the string that opens at `start`.
std::size_t end_of_toml_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::string_view closing = std::string_view(triple).substr(0, text.substr(start, 3) == triple ? 3 : 1);
  std::size_t at = start + closing.size();
  while (at < text.size() && !text.substr(at).starts_with(closing)) at += quote == '"' && text[at] == '\\' ? 2 : 1;
  return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

/// toml++ recurses once for each part of a dotted key, without a limit of its own.
void refuse_deep_nesting(std::string_view text, const std::string& source) {
  int dots = 0;
  int brackets = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') at = end_of_toml_string(text, at);
    if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
    if (letter == '.') ++dots;
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') --brackets;
    if (dots >= max_toml_nesting || brackets > max_toml_nesting) {
      refuse("{}:{}: nested more than {} deep", source, 1 + std::count(text.begin(), text.begin() + at, '\n'),
             max_toml_nesting);
    }
  }
}

std::vector<std::string> parts_of_key(const std::string& key, const std::string& source) {
  const toml::table chain = parse_toml(key + "= 0", source);
  std::vector<std::string> parts;
  for (const auto* table = &chain; table != nullptr && !table->empty(); table = table->cbegin()->second.as_table()) {
    parts.emplace_back(table->cbegin()->first.str());
  }
  if (parts.empty()) refuse("{}: expected key=value", source);
  return parts;
}

/// A table whose one entry is "value".
toml::table parse_override_value(const std::string& value, const std::string& source) {
  try {
    return parse_toml("value = " + value, source);
  } catch (const Error&) {
    if (value.find_first_of("[{\"'") == 0) throw;
    // The shell has taken the quotes off a word.
    toml::table holder = parse_toml("value = ''", source);
    holder["value"].ref<std::string>() = value;
    return holder;
  }
}

std::size_t position_in_list(const toml::array& list, const std::string& part, const std::string& source) {
  std::size_t position = list.size();
  const char* end = part.data() + part.size();
  if (std::from_chars(part.data(), end, position).ptr != end || position >= list.size()) {
    refuse("{}: '{}' is not a position in a list of {}, counted from 0", source, part, list.size());
  }
  return position;
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& source) {
  refuse_deep_nesting(text, source);
  try {
    return toml::parse(text, std::string_view(source));
  } catch (const toml::parse_error& error) {
    refuse("{}:{}: {}", source, error.source().begin.line, error.description());
  }
}

void override_toml(toml::table& root, const std::string& assignment) {
  const std::string source = "--set " + assignment;
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) refuse("{}: expected key=value", source);
  const auto parts = parts_of_key(assignment.substr(0, equals), source);
  toml::table holder = parse_override_value(assignment.substr(equals + 1), source);
  toml::node* parent = &root;
  for (const std::string& part : parts) {
    const bool last = &part == &parts.back();
    if (auto* list = parent->as_array()) {
      const auto position = static_cast<std::ptrdiff_t>(position_in_list(*list, part, source));
      if (last) list->replace(list->cbegin() + position, std::move(*holder.get("value")));
      parent = list->get(position);
    } else if (auto* table = parent->as_table()) {
      if (last) table->insert_or_assign(part, std::move(*holder.get("value")));
      parent = &table->emplace<toml::table>(part).first->second;
    } else {
      refuse("{}: '{}' is under a value, not a table", source, part);
    }
  }
}

}  // namespace thalweg
