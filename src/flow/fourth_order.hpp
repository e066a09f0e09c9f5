// What fourth-order convection adds to the rate of change of a field.
#pragma once

#include "flow/grid.hpp"

namespace thalweg {

/// Fourth-order convection has eigenvalues this much larger.
inline constexpr double fourth_order_speedup = 1.4;

template <class Value, class Stored>
class FourthOrder {
 public:
  explicit FourthOrder(Grid& grid);

  /// Of a field whose ghosts are current.
  void find(CarrierFlux flux, const Array<Stored>& x, Array<Value>& correction);

 private:
  Grid* grid_;
  ArrayTriple<Stored> slope_, moment_;
};

}  // namespace thalweg
