#include "io/slice.hpp"

#include <cmath>

namespace thalweg {

PixelSlice::PixelSlice(const LocalMesh& mesh, std::optional<int> normal_axis)
    : mesh_(mesh), bounds_(bounds_of(mesh.points).over(mesh.ranks())) {
  const Vector size = bounds_.high - bounds_.low;
  if (mesh.dimension == 3) {
    for (const int axis : {1, 0}) {
      if (size[axis] < 0.99 * size[normal_]) normal_ = axis;
    }
    normal_ = normal_axis.value_or(normal_);
  }
  across_ = normal_ == 0 ? 1 : 0;
  up_ = normal_ == 2 ? 1 : 2;

  // Enough pixels to show each cell, so that a small run pays little.
  const double nodes_in_plane = std::pow(static_cast<double>(mesh.global_nodes()), 2.0 / mesh.dimension);
  const double pixels = std::clamp(100 * nodes_in_plane, 1e4, 5e5);
  const double aspect = std::clamp(size[across_] / size[up_], 1.0 / 20, 20.0);
  width_ = static_cast<int>(std::sqrt(pixels * aspect));
  height_ = static_cast<int>(std::sqrt(pixels / aspect));
}

std::string PixelSlice::description() const {
  const auto range = [&](int axis) {
    return fmt::format("{} from {:.4g} to {:.4g}", "xyz"[axis], bounds_.low[axis], bounds_.high[axis]);
  };
  const std::string plane =
      fmt::format(" at {} = {:.4g}", "xyz"[normal_], (bounds_.low[normal_] + bounds_.high[normal_]) / 2);
  return range(across_) + ", " + range(up_) + (mesh_.dimension == 3 ? plane : "");
}

std::vector<double> PixelSlice::sample(std::span<const double> values) const {
  std::vector<double> pixels(static_cast<std::size_t>(width_) * height_, -HUGE_VAL);
  std::vector<Vertex> polygon;
  for (const ElementBlock& block : mesh_.cells) {
    for (Index cell = 0, cells = block.size(); cell < cells; ++cell) {
      cut(block, cell, values, polygon);
      for (std::size_t k = 2; k < polygon.size(); ++k) fill_triangle(polygon[0], polygon[k - 1], polygon[k], pixels);
    }
  }
  mesh_.ranks().max_each(std::span(pixels));
  return pixels;
}

void PixelSlice::cut(const ElementBlock& block, Index cell, std::span<const double> values,
                     std::vector<Vertex>& polygon) const {
  polygon.clear();
  const auto corners = block[cell];
  const auto add_between = [&](Index a, Index b, double share) {
    const Vector at = mesh_.points[a] + share * (mesh_.points[b] - mesh_.points[a]);
    polygon.push_back(
        {width_ * (at[across_] - bounds_.low[across_]) / (bounds_.high[across_] - bounds_.low[across_]) - 0.5,
         height_ * (bounds_.high[up_] - at[up_]) / (bounds_.high[up_] - bounds_.low[up_]) - 0.5,
         std::lerp(values[mesh_.node_of(a)], values[mesh_.node_of(b)], share)});
  };
  if (mesh_.dimension == 2) {
    for (const Index corner : corners) add_between(corner, corner, 0);
    return;
  }

  const auto height_of = [&](Index point) {
    return mesh_.points[point][normal_] - (bounds_.low[normal_] + bounds_.high[normal_]) / 2;
  };
  const auto below = std::count_if(corners.begin(), corners.end(), [&](Index point) { return height_of(point) < 0; });
  if (below == 0 || below == std::ssize(corners)) return;
  // The two sides at an edge run along it in opposite directions, so each edge rises once.
  const Topology& shape = topology(block.shape);
  for (const Side& side : std::span(shape.sides).first(shape.side_count)) {
    for (int k = 0; k < side.size; ++k) {
      const Index a = corners[side.corners[k]];
      const Index b = corners[side.corners[(k + 1) % side.size]];
      if (height_of(a) < 0 && height_of(b) >= 0) add_between(a, b, height_of(a) / (height_of(a) - height_of(b)));
    }
  }
  Vertex centre{};
  for (const Vertex& vertex : polygon) {
    centre.x += vertex.x / static_cast<double>(polygon.size());
    centre.y += vertex.y / static_cast<double>(polygon.size());
  }
  const auto angle = [&](const Vertex& vertex) { return std::atan2(vertex.y - centre.y, vertex.x - centre.x); };
  std::sort(polygon.begin(), polygon.end(), [&](const Vertex& a, const Vertex& b) { return angle(a) < angle(b); });
}

void PixelSlice::fill_triangle(const Vertex& a, const Vertex& b, const Vertex& c, std::vector<double>& pixels) const {
  constexpr double slack = 1e-7;  // A pixel on an edge belongs to both sides.
  const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
  if (std::abs(area) < slack) return;
  const auto first = [](double low) { return std::max(0, static_cast<int>(std::ceil(low - slack))); };
  const auto last = [](double high, int size) { return std::min(size - 1, static_cast<int>(high + slack)); };
  for (int y = first(std::min({a.y, b.y, c.y})); y <= last(std::max({a.y, b.y, c.y}), height_); ++y) {
    for (int x = first(std::min({a.x, b.x, c.x})); x <= last(std::max({a.x, b.x, c.x}), width_); ++x) {
      const double of_b = ((x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y)) / area;
      const double of_c = ((b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y)) / area;
      if (std::min({of_b, of_c, 1 - of_b - of_c}) < -slack) continue;
      pixels[y * width_ + x] = a.value + of_b * (b.value - a.value) + of_c * (c.value - a.value);
    }
  }
}

}  // namespace thalweg
