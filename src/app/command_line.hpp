// Turns the program's arguments into a command to run.
#pragma once

#include <functional>

#include "app/command.hpp"

namespace thalweg {

using Command = std::function<Outcome(const Context&)>;

/// Also stores the flags that all commands share in `context`.
Command parse_command_line(int argc, const char* const* argv, Context& context);

}  // namespace thalweg
