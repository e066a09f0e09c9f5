// How each shape splits when its edges are halved.
#pragma once

#include <vector>

#include "host/shape.hpp"

namespace thalweg {

struct Child {
  Shape shape;
  std::array<int, most_corners> nodes;  ///< The parent's corners are numbered first, and then its midpoints.
};

struct Split {
  std::vector<Child> children;
  std::array<int, 2> diagonal{};  ///< In a tetrahedron, the two midpoints that its inner children share.
};

/// A set of corners has one bit for each.
struct SplitRule {
  std::vector<unsigned> midpoints;  ///< The corners that each new node is the mean of.
  std::vector<Split> splits;        ///< A tetrahedron has three; other shapes have one.
  /// The corners of the least edge, face or cell that holds two corners.
  std::array<std::array<unsigned, most_corners>, most_corners> between{};

  [[nodiscard]] int opposite(int corner, unsigned within) const {
    int other = 0;
    while (between[corner][other] != within) ++other;
    return other;
  }
};

const SplitRule& split_rule(Shape shape);

}  // namespace thalweg
