// The [[expect]] entries that make a case its own validation.
#pragma once

#include <span>

#include "flow/results.hpp"
#include "io/json.hpp"
#include "io/setting.hpp"

namespace thalweg {

struct Expectation {
  std::string quantity, source, place;
  double least = 0, most = 0;
  std::string wanted;  ///< In words: "0.3 within 1%".
};

Expectation read_expectation(const Setting& table);

/// Refuses a quantity that is not among the figures.
void check_quantities(std::span<const Expectation> expectations, std::span<const Figure> figures);

struct Verdicts {
  bool all_passed = true;
  Json list = Json::array();
};

/// Logs each verdict. A figure that is not known fails.
Verdicts judge(std::span<const Expectation> expectations, std::span<const Figure> figures);

}  // namespace thalweg
