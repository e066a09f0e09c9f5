// What every command is given and what it returns.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "comm/communicator.hpp"
#include "device/executor.hpp"
#include "io/json.hpp"

namespace thalweg {

/// A command is `Outcome name_command(const NameOptions&, const Context&)`, listed in command_line.cpp.
/// It runs on all ranks, speaks through log_line() and fails by throwing.
struct Context {
  Communicator ranks;
  std::string device = "auto";  ///< As given to --device.
  bool json = false;

  /// Collective: opens the back end that --device names, and logs which it is.
  [[nodiscard]] std::unique_ptr<Executor> open_executor() const;
};

struct Outcome {
  Json json;  ///< The root rank's is printed under --json.
  ExitCode code = ExitCode::success;
  std::optional<Error> failure;  ///< Ends the program as if thrown, but the JSON is printed too.
};

}  // namespace thalweg
