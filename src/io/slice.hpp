// Samples fields on a grid of pixels: the whole of a 2D mesh, or a plane through the middle of a 3D one.
#pragma once

#include <optional>

#include "host/geometry.hpp"
#include "host/positions.hpp"

namespace thalweg {

class PixelSlice {
 public:
  /// Collective. The plane is normal to the given axis, or to the one along which the mesh is thinnest.
  PixelSlice(const LocalMesh& mesh, std::optional<int> normal_axis);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int normal_axis() const { return normal_; }
  /// "x from 0 to 2.2, y from 0 to 0.41 at z = 0.2"
  [[nodiscard]] std::string description() const;

  /// Collective: given a value at each node and ghost, the pixels row by row from the top; -infinity outside the mesh.
  [[nodiscard]] std::vector<double> sample(std::span<const double> values) const;

 private:
  /// A place in the plane, in pixels, with the value there.
  struct Vertex {
    double x, y, value;
  };

  void cut(const ElementBlock& block, Index cell, std::span<const double> values, std::vector<Vertex>& polygon) const;
  void fill_triangle(const Vertex& a, const Vertex& b, const Vertex& c, std::vector<double>& pixels) const;

  const LocalMesh& mesh_;
  Bounds bounds_;
  int normal_ = 2, across_ = 0, up_ = 1;
  int width_ = 1, height_ = 1;
};

}  // namespace thalweg
