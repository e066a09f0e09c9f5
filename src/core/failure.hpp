// Turns whatever some work throws into an Error.
#pragma once

#include <new>
#include <optional>

#include "core/error.hpp"

namespace thalweg {

template <class Work>
std::optional<Error> failure_in(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(ExitCode::other, "out of memory");
  } catch (const std::exception& error) {
    return Error(ExitCode::other, error.what());
  }
}

}  // namespace thalweg
