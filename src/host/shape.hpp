// The shapes of cells and faces. Corners are in the order of Gmsh, CGNS and VTK 9.7. In VTK 9.1 a prism's
// triangles wind the other way, as corners 0 2 1 3 5 4.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace thalweg {

enum class Shape : std::uint8_t { line, triangle, quadrilateral, tetrahedron, pyramid, prism, hexahedron };

inline constexpr std::array all_shapes = {Shape::line,    Shape::triangle, Shape::quadrilateral, Shape::tetrahedron,
                                          Shape::pyramid, Shape::prism,    Shape::hexahedron};
/// The numbers of all_shapes in VTK and SU2.
inline constexpr std::array<std::uint8_t, all_shapes.size()> vtk_cell_types = {3, 5, 9, 10, 14, 13, 12};
inline constexpr int most_corners = 8;

/// A face of a cell, wound anticlockwise as seen from outside. In two dimensions, an edge with the cell on its left.
struct Side {
  int size;
  std::array<int, 4> corners;

  [[nodiscard]] constexpr Shape shape() const { return static_cast<Shape>(size - 2); }
};

struct Topology {
  std::string_view name;
  int dimension, corners, side_count;
  std::array<Side, 6> sides;
  std::array<int, most_corners> mirror;  ///< The order of corners that turns the cell inside out.

  [[nodiscard]] constexpr std::span<const Side> faces() const { return std::span(sides).first(side_count); }
};

// clang-format off
inline constexpr std::array<Topology, all_shapes.size()> topologies = {{
    {"line", 1, 2, 0, {}, {1, 0}},
    {"triangle", 2, 3, 3, {{{2, {0, 1}}, {2, {1, 2}}, {2, {2, 0}}}}, {0, 2, 1}},
    {"quadrilateral", 2, 4, 4, {{{2, {0, 1}}, {2, {1, 2}}, {2, {2, 3}}, {2, {3, 0}}}}, {0, 3, 2, 1}},
    {"tetrahedron", 3, 4, 4, {{{3, {0, 2, 1}}, {3, {0, 1, 3}}, {3, {1, 2, 3}}, {3, {2, 0, 3}}}}, {0, 2, 1, 3}},
    {"pyramid", 3, 5, 5, {{{4, {0, 3, 2, 1}}, {3, {0, 1, 4}}, {3, {1, 2, 4}}, {3, {2, 3, 4}}, {3, {3, 0, 4}}}},
     {0, 3, 2, 1, 4}},
    {"prism", 3, 6, 5, {{{3, {0, 2, 1}}, {3, {3, 4, 5}}, {4, {0, 1, 4, 3}}, {4, {1, 2, 5, 4}}, {4, {2, 0, 3, 5}}}},
     {0, 2, 1, 3, 5, 4}},
    {"hexahedron", 3, 8, 6, {{{4, {0, 3, 2, 1}}, {4, {4, 5, 6, 7}}, {4, {0, 1, 5, 4}}, {4, {1, 2, 6, 5}},
                              {4, {2, 3, 7, 6}}, {4, {3, 0, 4, 7}}}}, {0, 3, 2, 1, 4, 7, 6, 5}},
}};
// clang-format on

constexpr const Topology& topology(Shape shape) { return topologies[static_cast<int>(shape)]; }
constexpr int corner_count(Shape shape) { return topology(shape).corners; }
constexpr bool is_simplex(Shape shape) { return corner_count(shape) == topology(shape).dimension + 1; }

}  // namespace thalweg
