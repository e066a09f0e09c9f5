#include "host/setup/split_rules.hpp"

#include <algorithm>
#include <span>

namespace thalweg {
namespace {

class SplitRuleMaker {
 public:
  explicit SplitRuleMaker(Shape shape) : shape_(shape), corners_(corner_count(shape)) {
    for (int a = 0; a < corners_; ++a)
      for (int b = 0; b < corners_; ++b) rule_.between[a][b] = corners_between(a, b);
  }

  SplitRule make() {
    // At each corner sits a copy of the parent at half the size. Only simplices and their products leave no gap.
    Split split;
    for (int corner = 0; corner < corners_; ++corner) {
      Child& child = split.children.emplace_back(Child{shape_, {}});
      for (int k = 0; k < corners_; ++k) child.nodes[k] = mid(corner, k);
    }
    if (shape_ == Shape::tetrahedron) {
      rule_.splits = {fill_octahedron(split, 1, 2, 3), fill_octahedron(split, 2, 3, 1),
                      fill_octahedron(split, 3, 1, 2)};
    } else {
      fill_gaps(split.children);
      rule_.splits = {split};
    }
    return rule_;
  }

 private:
  [[nodiscard]] unsigned corners_between(int a, int b) const {
    const unsigned both = 1U << a | 1U << b;
    if (a == b) return both;
    unsigned common = (1U << corners_) - 1;
    for (const Side& side : topology(shape_).faces()) {
      unsigned in_side = 0;
      for (int k = 0; k < side.size; ++k) in_side |= 1U << side.corners[k];
      if ((in_side & both) == both) common &= in_side;
    }
    return common;
  }

  /// The node halfway between two corners.
  int mid(int a, int b) {
    if (a == b) return a;
    auto& known = rule_.midpoints;
    const auto place = std::ranges::find(known, rule_.between[a][b]) - known.begin();
    if (place == std::ssize(known)) known.push_back(rule_.between[a][b]);
    return corners_ + static_cast<int>(place);
  }

  Split fill_octahedron(Split split, int q, int r, int s) {
    const std::array ring = {mid(0, r), mid(0, s), mid(q, s), mid(q, r)};
    for (int k = 0; k < 4; ++k)
      split.children.push_back({Shape::tetrahedron, {mid(0, q), mid(r, s), ring[k], ring[(k + 1) % 4]}});
    split.diagonal = {mid(0, q) - corners_, mid(r, s) - corners_};
    return split;
  }

  void fill_gaps(std::vector<Child>& children) {
    if (shape_ == Shape::triangle) children.push_back({shape_, {mid(0, 1), mid(1, 2), mid(2, 0)}});
    if (shape_ == Shape::prism) {
      children.push_back({shape_, {mid(0, 1), mid(1, 2), mid(2, 0), mid(0, 4), mid(1, 5), mid(2, 3)}});
      children.push_back({shape_, {mid(0, 4), mid(1, 5), mid(2, 3), mid(3, 4), mid(4, 5), mid(5, 3)}});
    }
    if (shape_ == Shape::pyramid) {
      children.push_back({shape_, {mid(0, 4), mid(3, 4), mid(2, 4), mid(1, 4), mid(0, 2)}});
      for (int k = 0; k < 4; ++k)
        children.push_back({Shape::tetrahedron, {mid(k, (k + 1) % 4), mid(0, 2), mid(k, 4), mid((k + 1) % 4, 4)}});
    }
  }

  Shape shape_;
  int corners_;
  SplitRule rule_;
};

}  // namespace

const SplitRule& split_rule(Shape shape) {
  static const auto rules = [] {
    std::array<SplitRule, all_shapes.size()> made;
    std::ranges::transform(all_shapes, made.begin(), [](Shape each) { return SplitRuleMaker(each).make(); });
    return made;
  }();
  return rules[static_cast<int>(shape)];
}

}  // namespace thalweg
