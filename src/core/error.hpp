// The one exception type, and the exit codes it carries.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace thalweg {

enum class ExitCode { success = 0, other = 1, bad_input = 2, solve_failed = 3, mismatch = 4, stopped_early = 75 };

class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

template <class... Args>
[[noreturn]] void fail(ExitCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

/// Refuses the user's input. The message names the file, the place and the cause.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  fail(ExitCode::bad_input, format, std::forward<Args>(args)...);
}

/// An integer conversion that refuses to lose digits.
template <class To, class From>
To narrow(From value) {
  if (!std::in_range<To>(value)) refuse("a count of {} is too large for one rank; use more ranks", value);
  return static_cast<To>(value);
}

}  // namespace thalweg
