// Compiles a loop over cells once for each shape, so that its loops over corners and sides unroll.
#pragma once

#include "host/shape.hpp"

namespace thalweg {

/// Calls work.operator()<shape>() for the shape of a cell.
template <class Work>
void with_cell_shape(Shape shape, const Work& work) {
  const auto run_if = [&]<Shape... known> { ((shape == known ? work.template operator()<known>() : void()), ...); };
  using enum Shape;
  run_if.template operator()<triangle, quadrilateral, tetrahedron, pyramid, prism, hexahedron>();
}

/// The corners of one of `points`' cells, with a count that the compiler knows.
template <Shape shape, class T>
std::span<const T, corner_count(shape)> corners_of(const T* points, std::int64_t cell) {
  return std::span<const T, corner_count(shape)>(points + cell * corner_count(shape), corner_count(shape));
}

}  // namespace thalweg
