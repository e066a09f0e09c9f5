// What the program tells its user while it works.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string_view>
#include <utility>

namespace thalweg {

/// The log is silent until given a stream. The program gives it one on the root rank only.
void set_log_stream(std::FILE* stream);
[[nodiscard]] bool log_is_terminal();

void log_text(std::string_view line);

template <class... Args>
void log_line(fmt::format_string<Args...> format, Args&&... args) {
  log_text(fmt::format(format, std::forward<Args>(args)...));
}

/// On a terminal, a line that the next one replaces; elsewhere a plain line.
void log_status(std::string_view line);
/// Leaves the cursor on an empty line.
void clear_log_status();

}  // namespace thalweg
