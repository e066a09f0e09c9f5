#include "flow/fourth_order.hpp"

#include <utility>

#include "flow/kernels/fourth_order_kernels.hpp"

namespace thalweg {

template <class Value, class Stored>
FourthOrder<Value, Stored>::FourthOrder(Grid& grid) : grid_(&grid) {
  for (int axis = 0; axis < 3; ++axis) {
    slope_[axis] = grid.nodal<Stored>();
    moment_[axis] = grid.nodal<Stored>();
  }
}

template <class Value, class Stored>
void FourthOrder<Value, Stored>::find(CarrierFlux flux, const Array<Stored>& x, Array<Value>& correction) {
  Grid& grid = *grid_;
  Irregularity irregular = grid.irregularity();
  grid.run(PrepareFourthOrder<Stored>{grid.areas(), std::exchange(irregular.normal, {}), grid.edges(), flux, x, slope_,
                                      moment_});
  grid.sweep(
      {slope_.x, slope_.y, slope_.z, moment_.x, moment_.y, moment_.z},
      CorrectToFourthOrder<Value, Stored>{grid.areas(), irregular, grid.edges(), flux, slope_, moment_, correction});
}

template class FourthOrder<double, double>;
template class FourthOrder<Vector, Vector>;
template class FourthOrder<Vector, SingleVector>;

}  // namespace thalweg
