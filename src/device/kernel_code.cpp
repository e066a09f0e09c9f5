#include "device/kernel_code.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string_view>

namespace thalweg {

std::string KernelCode::name() const {
  const std::unique_ptr<char, void (*)(void*)> demangled(abi::__cxa_demangle(mangled_name, nullptr, nullptr, nullptr),
                                                         std::free);
  std::string text = demangled ? demangled.get() : mangled_name;
  constexpr std::string_view prefix = "thalweg::";
  for (auto at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) text.erase(at, prefix.size());
  return text;
}

}  // namespace thalweg
