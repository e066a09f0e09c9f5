#include "deflation/options.hpp"

#include <charconv>
#include <functional>
#include <map>
#include <vector>

#include "core/error.hpp"
#include "core/spelling.hpp"

namespace thalweg {
namespace {

template <class Value>
std::vector<std::string> names_in(const std::map<std::string, Value>& choices) {
  std::vector<std::string> names;
  for (const auto& choice : choices) names.push_back(choice.first);
  return names;
}

template <class Value>
const Value& choose(std::string_view what, std::string_view name, const std::map<std::string, Value>& choices) {
  if (const auto found = choices.find(std::string(name)); found != choices.end()) return found->second;
  refuse("unknown {} '{}'; {}", what, name, suggest_name(name, names_in(choices)));
}

/// For each option, what would give it `value`. They refer to all three arguments.
std::map<std::string, std::function<void()>> setters(PressureOptions& options, const std::string_view& name,
                                                     const std::string_view& value) {
  const auto whole = [&](int& target, int least, int most) {
    return [=, &target] {
      int number = 0;
      const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
      if (error != std::errc{} || end != value.data() + value.size() || number < least || number > most)
        refuse("{} must be a whole number from {} to {}, not '{}'", name, least, most, value);
      target = number;
    };
  };
  constexpr int unlimited = std::numeric_limits<int>::max();
  return {{"method", [&] { options.method = parse_pressure_method(value); }},
          {"max_iterations", whole(options.max_iterations, 1, unlimited)},
          {"recycled_solutions", whole(options.recycled_solutions, 0, 64)},
          {"elements_per_vertex", whole(options.graph.elements_per_vertex, 1, unlimited)},
          {"ghost_layers", whole(options.graph.ghost_layers, 1, 16)},
          {"gather", whole(options.graph.gather, 1, unlimited)},
          {"product",
           [&] {
             std::map<std::string, std::optional<SparseFormat>> products = {{"kernel", std::nullopt}};
             for (std::size_t k = 0; k < sparse_format_names.size(); ++k)
               products[std::string(sparse_format_names[k])] = static_cast<SparseFormat>(k);
             options.library_product = choose("product", value, products);
           }},
          {"graph_solver",
           [&] {
             using enum GraphMethod;
             options.graph.method =
                 choose<GraphMethod>("graph solver", value,
                                     {{"auto", automatic}, {"direct", direct}, {"pcg", pcg}, {"pipelined", pipelined}});
           }},
          {"placement", [&] {
             using enum Placement;
             options.graph.placement = choose<Placement>(
                 "placement", value, {{"compact", compact}, {"scatter", scatter}, {"stride", stride}});
           }}};
}

}  // namespace

PressureMethod parse_pressure_method(std::string_view name) {
  using enum PressureMethod;
  return choose<PressureMethod>("pressure method", name,
                                {{"multilevel", multilevel}, {"two-level", two_level}, {"jacobi", jacobi}});
}

void set_option(PressureOptions& options, std::string_view name, std::string_view value) {
  choose("pressure option", name, setters(options, name, value))();
}

std::vector<std::string> pressure_option_names() {
  PressureOptions unused;
  return names_in(setters(unused, "", ""));
}

}  // namespace thalweg
