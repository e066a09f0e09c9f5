#include "core/log.hpp"

#include <unistd.h>

#include <string>

namespace thalweg {
namespace {

std::FILE* log_stream = nullptr;
bool status_shown = false;

/// A full disk or a closed pipe under the log must not end a run, so failures are ignored.
void put_in_log(std::string_view text) {
  if (log_stream == nullptr) return;
  std::fwrite(text.data(), 1, text.size(), log_stream);
  std::fflush(log_stream);
}

}  // namespace

void set_log_stream(std::FILE* stream) { log_stream = stream; }

// Not isatty(): mpirun gives its ranks pseudo-terminals even when its own output goes to a file.
bool log_is_terminal() { return log_stream != nullptr && tcgetpgrp(fileno(log_stream)) == getpgrp(); }

void log_text(std::string_view line) {
  clear_log_status();
  put_in_log(std::string(line) + '\n');
}

void log_status(std::string_view line) {
  if (!log_is_terminal()) return log_text(line);
  // Wrapping is off while it prints, since a wrapped line could not be erased.
  put_in_log(fmt::format("\r\033[K\033[?7l{}\033[?7h", line));
  status_shown = true;
}

void clear_log_status() {
  if (std::exchange(status_shown, false)) put_in_log("\r\033[K");
}

}  // namespace thalweg
