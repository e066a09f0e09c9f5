// Suggests what a misspelt name meant.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace thalweg {

/// The known name closest to `name`, if it is close enough to be a slip.
std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> known);

/// "did you mean 'a'?" if a known name is close, else "expected one of: a, b, c".
std::string suggest_name(std::string_view name, std::span<const std::string> known);

}  // namespace thalweg
