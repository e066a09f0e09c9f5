#include "host/files/formats.hpp"
#include "host/files/mesh_builder.hpp"

namespace thalweg {
namespace {

class Su2Reader {
 public:
  explicit Su2Reader(const TextFile& file) : text_(file), built_(file.name()) {}

  MeshSlice read() {
    while (text_.skip_comments()) {
      Entry entry = next_entry();
      if (entry.is("NZONE")) {
        if (const auto zones = entry.value.integer(); zones != 1)
          entry.value.refuse("this is a multi-zone mesh (NZONE= {}); save the fluid zone as a file of its own", zones);
      } else if (entry.is("NDIME")) {
        if (has_cells_) entry.value.refuse("a second zone starts here; multi-zone meshes are not supported");
        dimension_ = entry.value.integer();
        if (dimension_ != 2 && dimension_ != 3) entry.value.refuse("NDIME must be 2 or 3");
      } else if (entry.is("NELEM")) {
        for (GlobalIndex cell = 0, count = start_list(entry, has_cells_); cell < count; ++cell)
          read_element(dimension_, cell);
      } else if (entry.is("NPOIN")) {
        for (auto left = start_list(entry, has_points_); left > 0; --left) read_point();
      } else if (entry.is("NMARK")) {
        for (auto left = start_list(entry, has_markers_); left > 0; --left) read_marker();
      } else if (entry.is("MARKER_TAG") || (entry.key.empty() && !(complete() && in_appendix_))) {
        entry.value.refuse("there are more lines here than the count before them says");
      } else {
        in_appendix_ = complete();  // Deformation boxes and the like follow the mesh, with lists of their own.
      }
    }
    if (!complete())
      text_.refuse("the file ends with no {}; is it truncated?", !has_cells_    ? "NELEM"
                                                                 : !has_points_ ? "NPOIN"
                                                                                : "NMARK");
    if (built_.top_dimension() != dimension_) text_.refuse("the mesh has no cells");
    return built_.finish();
  }

 private:
  /// A line "KEY= value". The key is empty on any other line.
  struct Entry {
    std::string_view key;
    TextScanner value;

    [[nodiscard]] bool is(std::string_view name) const { return same_letters(key, name); }
  };

  [[nodiscard]] bool complete() const { return has_cells_ && has_points_ && has_markers_; }

  TextScanner next_line() {
    if (!text_.skip_comments()) text_.refuse("the file ends too early");
    return {text_.file(), text_.line()};
  }

  Entry next_entry() {
    const std::string_view line = next_line().rest();
    const auto equals = line.find('=');
    if (equals == std::string_view::npos) return {{}, {text_.file(), line}};
    return {trim(line.substr(0, equals)), {text_.file(), line.substr(equals + 1)}};
  }

  TextScanner value_of(std::string_view key) {
    const Entry entry = next_entry();
    if (!entry.is(key)) entry.value.refuse("expected {}=", key);
    return entry.value;
  }

  std::int64_t start_list(Entry& entry, bool& seen) {
    if (dimension_ == 0) entry.value.refuse("NDIME must come before {}", entry.key);
    if (std::exchange(seen, true)) entry.value.refuse("{} comes twice; multi-zone meshes are not supported", entry.key);
    return text_.plausible(entry.value.integer(), 4);
  }

  void read_point() {
    TextScanner line = next_line();
    built_.mesh.positions.push_back({line.real(), line.real(), dimension_ == 3 ? line.real() : 0});
  }

  void read_element(std::int64_t dimension, GlobalIndex label) {
    TextScanner line = next_line();
    const auto type = line.integer();
    const auto known = static_cast<std::size_t>(std::ranges::find(vtk_cell_types, type) - vtk_cell_types.begin());
    if (known == vtk_cell_types.size() || topologies[known].dimension != dimension)
      line.refuse("{} is not the type of a {}-dimensional element", type, dimension);
    const Shape shape = all_shapes[known];
    std::array<Corner, most_corners> corners{};
    for (int k = 0; k < corner_count(shape); ++k)
      corners[shape == Shape::prism ? topology(shape).mirror[k] : k] = line.integer();
    built_.mesh[shape].add(corners, label);
  }

  void read_marker() {
    const GlobalIndex label = built_.boundary(value_of("MARKER_TAG").line());
    for (auto left = text_.plausible(value_of("MARKER_ELEMS").integer(), 6); left > 0; --left)
      read_element(dimension_ - 1, label);
  }

  TextScanner text_;
  MeshBuilder built_;
  std::int64_t dimension_ = 0;
  bool has_cells_ = false, has_points_ = false, has_markers_ = false, in_appendix_ = false;
};

}  // namespace

MeshSlice read_su2(const TextFile& file) { return Su2Reader(file).read(); }

}  // namespace thalweg
