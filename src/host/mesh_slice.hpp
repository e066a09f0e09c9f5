// A rank's share of a mesh during set-up: a range of the nodes, and any of the elements.
#pragma once

#include <string>
#include <vector>

#include "comm/ownership.hpp"
#include "host/lattice.hpp"
#include "host/shape.hpp"

namespace thalweg {

/// A corner of an element: a node's number, plus above its 48 bits the lattice steps to the image that is meant.
/// Steps are packed so that they add and subtract as numbers.
using Corner = GlobalIndex;

inline constexpr int node_bits = 48;
constexpr GlobalIndex node_in(Corner corner) { return corner & ((Corner{1} << node_bits) - 1); }
constexpr Corner shift_in(Corner corner) { return corner - node_in(corner); }
constexpr Corner shift_of(const Lattice::Steps& steps) {
  return (steps[0] + 32 * steps[1] + 1024 * steps[2]) * (Corner{1} << node_bits);
}
constexpr Lattice::Steps steps_in(Corner corner) {
  const int biased = static_cast<int>((corner + shift_of({16, 16, 16})) >> node_bits);
  return {biased % 32 - 16, biased / 32 % 32 - 16, biased / 1024 - 16};
}
/// Orders corners by node and then by steps, so that translating them all keeps their order.
constexpr GlobalIndex corner_rank(Corner corner) { return node_in(corner) * 65536 + (corner >> node_bits); }

/// Cells or faces of one shape.
struct Elements {
  Shape shape{};
  Buffer<Corner> corners;
  Buffer<GlobalIndex> labels;  ///< A cell's number as its file has it, or a face's position in boundary_names.

  [[nodiscard]] Offset size() const { return std::ssize(labels); }
  [[nodiscard]] std::span<const Corner> operator[](Offset element) const {
    const std::size_t count = corner_count(shape);
    return {corners.data() + element * count, count};
  }
  /// Takes as many corners from the front of `nodes` as the shape has.
  template <class Nodes>
  void add(const Nodes& nodes, GlobalIndex label) {
    for (int k = 0; k < corner_count(shape); ++k) corners.push_back(nodes[k]);
    labels.push_back(label);
  }
  /// Makes room for so many more, if that is more than growing would give.
  void reserve_more(Offset count) {
    if (count <= size()) return;
    labels.reserve(size() + count);
    corners.reserve((size() + count) * corner_count(shape));
  }
  /// Removes the elements for which drop(element) holds.
  template <class Drop>
  void remove_if(const Drop& drop) {
    const int count = corner_count(shape);
    Offset kept = 0;
    for (Offset element = 0; element < size(); ++element) {
      if (drop(element)) continue;
      for (int k = 0; k < count; ++k) corners[kept * count + k] = corners[element * count + k];
      labels[kept++] = labels[element];
    }
    corners.resize(kept * count);
    labels.resize(kept);
  }
};

struct MeshSlice {
  MeshSlice() {
    for (const Shape shape : all_shapes) (*this)[shape].shape = shape;
  }

  // The same on every rank.
  std::string source;
  int dimension = 0;
  std::vector<std::string> boundary_names;
  Lattice lattice;
  std::vector<std::string> notes;

  Communicator ranks;
  Ownership nodes;
  Buffer<Vector> positions;  ///< Of this rank's range of nodes.
  Buffer<int> owners;        ///< The ranks to which those nodes will go, once the mesh is partitioned.
  bool partitioned = false;
  std::array<Elements, all_shapes.size()> elements;
  Buffer<GlobalIndex> periodic_pairs;  ///< Two by two, the nodes that the file calls images of each other.

  Elements& operator[](Shape shape) { return elements[static_cast<int>(shape)]; }
  const Elements& operator[](Shape shape) const { return elements[static_cast<int>(shape)]; }
  [[nodiscard]] std::span<const Elements> cells() const { return of_dimension<const Elements>(elements, dimension); }
  [[nodiscard]] std::span<Elements> cells() { return of_dimension<Elements>(elements, dimension); }
  [[nodiscard]] std::span<const Elements> faces() const {
    return of_dimension<const Elements>(elements, dimension - 1);
  }
  [[nodiscard]] std::span<Elements> faces() { return of_dimension<Elements>(elements, dimension - 1); }
  /// Collective.
  [[nodiscard]] GlobalIndex global_cells() const {
    GlobalIndex count = 0;
    for (const Elements& block : cells()) count += block.size();
    return ranks.sum(count);
  }

 private:
  template <class T>
  static std::span<T> of_dimension(std::span<T> all, int dimension) {
    return dimension == 3 ? all.subspan(3) : dimension == 2 ? all.subspan(1, 2) : all.first(1);
  }
};

}  // namespace thalweg
