// The kinds of value that the physics tables share: formulas, vectors and names.
#pragma once

#include <algorithm>

#include "flow/kernels/operands.hpp"
#include "flow/settings.hpp"
#include "io/setting.hpp"

namespace thalweg {

inline Expression read_expression(const Setting& value) {
  return value.is_text() ? Expression(value.text(), value.place()) : Expression(value.number());
}

inline int read_axis(const Setting& value) { return value.choice<int>({{"x", 0}, {"y", 1}, {"z", 2}}); }

/// Reads vectors of two or three components, and notes which meshes they suit.
class VectorReader {
 public:
  explicit VectorReader(VectorForms& forms) : forms_(&forms) {}

  [[nodiscard]] VectorExpression expression(const Setting& value) const {
    const auto parts = value.list(2, 3);
    VectorExpression vector = {read_expression(parts[0]), read_expression(parts[1])};
    if (parts.size() == 3) vector.z = read_expression(parts[2]);
    if (parts.size() == 2) forms_->without_z = value.place();
    if (!vector.z.is_zero()) forms_->out_of_plane = value.place();
    return vector;
  }

  /// Numbers, or formulas without variables such as "2 * pi".
  [[nodiscard]] Vector constant(const Setting& value) const {
    const VectorExpression vector = expression(value);
    if (!vector.is_constant()) value.refuse("this cannot depend on x, y, z or t");
    return vector({}, 0);
  }

  [[nodiscard]] Vector nonzero(const Setting& value) const {
    const Vector vector = constant(value);
    if (!(pack::norm(vector) > 0)) value.refuse("must not be zero");
    return vector;
  }

  [[nodiscard]] Vector direction(const Setting& value) const { return unit_vector(nonzero(value)); }

 private:
  VectorForms* forms_;
};

/// Names become parts of file names, so they hold no path.
inline void check_output_name(const Setting& where, const std::string& name) {
  const auto is_unsafe = [](unsigned char c) { return c == '/' || c == '\\' || c < ' '; };
  if (name.empty() || name.size() > 200 || std::ranges::any_of(name, is_unsafe))
    where.refuse("a name has 1 to 200 bytes, and no slash or control character");
}

}  // namespace thalweg
