// Environment variables and stand-in libraries for tests.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace thalweg::test {

/// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* const before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ~Variable() { before_.empty() ? unsetenv(name_) : setenv(name_, before_.c_str(), 1); }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;

 private:
  const char* name_;
  std::string before_;
};

inline std::string stand_in(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../lib/stand-ins" / ("lib" + name + ".so");
}

}  // namespace thalweg::test
