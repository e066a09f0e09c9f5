#include "device/kernel_code.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

namespace thalweg {

std::string KernelCode::name() const {
  const std::unique_ptr<char, void (*)(void*)> demangled(abi::__cxa_demangle(mangled_name, nullptr, nullptr, nullptr),
                                                         std::free);
  std::string text = demangled ? demangled.get() : mangled_name;
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"thalweg::", ""}, {"Vec3<double>", "Vector"}, {" >", ">"}};
  for (const auto& [from, to] : spellings)
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from)) text.replace(at, from.size(), to);
  return text;
}

}  // namespace thalweg
