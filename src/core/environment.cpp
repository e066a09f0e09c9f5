#include "core/environment.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "core/error.hpp"

namespace thalweg {
namespace {

std::string_view value_of_variable(const char* variable) {
  const char* const value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

}  // namespace

std::optional<int> choice_from_environment(const char* variable, const std::vector<std::string_view>& choices) {
  const std::string_view value = value_of_variable(variable);
  if (value.empty()) return {};
  const auto choice = std::ranges::find(choices, value);
  if (choice == choices.end()) refuse("{} is '{}'; it must be one of {}", variable, value, fmt::join(choices, ", "));
  return static_cast<int>(choice - choices.begin());
}

std::optional<bool> switch_from_environment(const char* variable) {
  const auto choice = choice_from_environment(variable, {"off", "on"});
  return choice ? std::optional(*choice == 1) : std::nullopt;
}

std::optional<int> count_from_environment(const char* variable) {
  const std::string_view value = value_of_variable(variable);
  if (value.empty()) return {};
  int count = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), count);
  if (error != std::errc{} || end != value.end() || count < 0)
    refuse("{} is '{}'; it must be a whole number, zero or more", variable, value);
  return count;
}

}  // namespace thalweg
