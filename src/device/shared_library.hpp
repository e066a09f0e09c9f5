// A shared library that is opened while the program runs.
#pragma once

#include <dlfcn.h>

#include <string>
#include <vector>

#include "core/error.hpp"

namespace thalweg {

/// It stays loaded until the program ends, since vendors' libraries leave handlers behind.
class SharedLibrary {
 public:
  /// The first of these files that opens, if any does.
  explicit SharedLibrary(const std::vector<std::string>& files) {
    for (const std::string& file : files) {
      handle_ = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
      if (handle_ != nullptr) return;
      if (why_not_open_.empty()) why_not_open_ = dlerror();
    }
  }

  [[nodiscard]] bool is_open() const { return handle_ != nullptr; }
  [[nodiscard]] const std::string& why_not_open() const { return why_not_open_; }
  [[nodiscard]] bool has(const char* name) const { return is_open() && dlsym(handle_, name) != nullptr; }

  template <class Function>
  [[nodiscard]] Function* function(const char* name) const {
    if (!has(name)) fail(ExitCode::other, "a library that was loaded has no {}; it may be too old", name);
    return reinterpret_cast<Function*>(dlsym(handle_, name));
  }

 private:
  void* handle_ = nullptr;
  std::string why_not_open_;
};

}  // namespace thalweg

/// The library's function of this name, with the type that its header declares.
#define THALWEG_FUNCTION_OF(library, name) (library).template function<decltype(name)>(#name)
