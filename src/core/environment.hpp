// Settings that belong to the machine, not to the case, and so come from environment variables.
// Each is empty when its variable is unset or blank, and any other value that does not fit is refused.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace thalweg {

/// The position of the variable's value among `choices`.
std::optional<int> choice_from_environment(const char* variable, const std::vector<std::string_view>& choices);
/// "on" or "off".
std::optional<bool> switch_from_environment(const char* variable);
/// A whole number, zero or more.
std::optional<int> count_from_environment(const char* variable);

}  // namespace thalweg
