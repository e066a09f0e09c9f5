#include "io/expectation.hpp"

#include <cmath>

#include "core/log.hpp"
#include "core/spelling.hpp"

namespace thalweg {
namespace {

double find_quantity(const Expectation& expectation, std::span<const Figure> figures) {
  const std::string& quantity = expectation.quantity;
  std::vector<std::string> names;
  for (const Figure& figure : figures) {
    if (figure.name() == quantity) return figure.value;
    names.push_back(figure.name());
  }
  refuse("{}: this run gives no '{}'; {}", expectation.place, quantity, suggest_name(quantity, names));
}

}  // namespace

Expectation read_expectation(const Setting& table) {
  const Setting quantity = table.at("quantity");
  Expectation expectation{.quantity = quantity.text(), .place = quantity.place()};
  if (const auto source = table.find("source")) expectation.source = source->text();
  const auto value = table.find("value");
  const auto rtol = table.find("rtol");
  const auto atol = table.find("atol");
  const auto least = table.find("min");
  const auto most = table.find("max");
  table.refuse_unknown_keys();

  if (value && (rtol || atol) && !least && !most) {
    const double relative = rtol ? rtol->non_negative() * std::abs(value->number()) : 0;
    const double margin = relative + (atol ? atol->non_negative() : 0);
    expectation.least = value->number() - margin;
    expectation.most = value->number() + margin;
    expectation.wanted = atol ? fmt::format("{} within {:.6g}", value->number(), margin)
                              : fmt::format("{} within {:.6g}%", value->number(), 100 * rtol->number());
  } else if (!value && !rtol && !atol && (least || most)) {
    expectation.least = least ? least->number() : -HUGE_VAL;
    expectation.most = most ? most->number() : HUGE_VAL;
    if (expectation.least > expectation.most) table.refuse("min is above max");
    expectation.wanted = !most    ? fmt::format("at least {}", expectation.least)
                         : !least ? fmt::format("at most {}", expectation.most)
                                  : fmt::format("from {} to {}", expectation.least, expectation.most);
  } else {
    table.refuse("give either a value with rtol or atol, or min or max");
  }
  return expectation;
}

void check_quantities(std::span<const Expectation> expectations, std::span<const Figure> figures) {
  for (const Expectation& expectation : expectations) find_quantity(expectation, figures);
}

Verdicts judge(std::span<const Expectation> expectations, std::span<const Figure> figures) {
  Verdicts verdicts;
  for (const Expectation& expectation : expectations) {
    const double found = find_quantity(expectation, figures);
    const bool passed = found >= expectation.least && found <= expectation.most;
    log_line("{}: {} is {:.6g}; expected {}", passed ? "Passed" : "FAILED", expectation.quantity, found,
             expectation.wanted);
    verdicts.all_passed = verdicts.all_passed && passed;
    verdicts.list.push(Json()
                           .set("quantity", expectation.quantity)
                           .set("found", found)
                           .set("expected", expectation.wanted)
                           .set("passed", passed)
                           .set("source", expectation.source));
  }
  return verdicts;
}

}  // namespace thalweg
