// Small boxes of every element type.
#pragma once

#include <ostream>

#include "host/local_mesh.hpp"

namespace thalweg::test {

struct BoxKind {
  const char* name;
  int dimension;
  BoxElement element;

  [[nodiscard]] MeshOptions options(GlobalIndex cells, double jitter = 0.2) const {
    return {.box = BoxOptions{.cells = std::vector(dimension, cells), .element = element, .jitter = jitter}};
  }
  [[nodiscard]] MeshOptions periodic(GlobalIndex cells, double jitter = 0.2) const {
    MeshOptions all = options(cells, jitter);
    all.periodic = {{"xmin", "xmax"}, {"ymax", "ymin"}, {"zmin", "zmax"}};
    all.periodic.resize(dimension);
    return all;
  }
  friend std::ostream& operator<<(std::ostream& stream, const BoxKind& kind) { return stream << kind.name; }
};

inline constexpr std::array box_kinds = {
    BoxKind{"tri", 2, BoxElement::tri},         BoxKind{"quad", 2, BoxElement::quad},
    BoxKind{"mixed2d", 2, BoxElement::mixed},   BoxKind{"tet", 3, BoxElement::tet},
    BoxKind{"hex", 3, BoxElement::hex},         BoxKind{"prism", 3, BoxElement::prism},
    BoxKind{"pyramid", 3, BoxElement::pyramid}, BoxKind{"mixed3d", 3, BoxElement::mixed}};

}  // namespace thalweg::test
