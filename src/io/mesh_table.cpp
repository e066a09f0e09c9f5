#include "io/mesh_table.hpp"

namespace thalweg {
namespace {

void read_box_vector(const Setting& box, std::string_view key, std::size_t dimension, Vector& vector) {
  const auto setting = box.find(key);
  if (!setting) return;
  int axis = 0;
  for (const double value : setting->numbers(dimension, dimension)) vector[axis++] = value;
}

BoxElement read_box_element(const Setting& element, std::size_t dimension) {
  using enum BoxElement;
  if (dimension == 2) return element.choice<BoxElement>({{"quad", quad}, {"tri", tri}, {"mixed", mixed}});
  return element.choice<BoxElement>(
      {{"hex", hex}, {"tet", tet}, {"prism", prism}, {"pyramid", pyramid}, {"mixed", mixed}});
}

BoxOptions read_box(const Setting& table) {
  constexpr double most_stretch = 10;
  constexpr double most_jitter = 0.3;
  BoxOptions box;
  for (const Setting& count : table.at("cells").list(2, 3)) box.cells.push_back(count.integer(1));
  const std::size_t dimension = box.cells.size();
  read_box_vector(table, "min", dimension, box.min);
  read_box_vector(table, "max", dimension, box.max);
  read_box_vector(table, "stretch", dimension, box.stretch);
  for (int axis = 0; axis < 3; ++axis) {
    if (box.min[axis] >= box.max[axis]) table.refuse("min must be below max along {}", "xyz"[axis]);
    if (box.stretch[axis] < 0 || box.stretch[axis] > most_stretch)
      table.at("stretch").refuse("must be between 0 and {}", most_stretch);
  }
  if (const auto element = table.find("element")) box.element = read_box_element(*element, dimension);
  if (const auto jitter = table.find("jitter")) box.jitter = jitter->non_negative();
  if (box.jitter > most_jitter) table.at("jitter").refuse("must be at most {}", most_jitter);
  if (const auto seed = table.find("seed")) box.seed = seed->integer();
  return box;
}

void read_periodic(const Setting& periodic, MeshOptions& options) {
  if (periodic.is_text()) {
    options.periodic_from_file = periodic.choice<bool>({{"file", true}});
    if (options.box) periodic.refuse(R"(a box has no file; list its pairs, as [["xmin", "xmax"]])");
    return;
  }
  for (const Setting& pair : periodic.list(0, 64)) {
    if (pair.is_table()) pair.refuse("must be two boundary names; rotational periodicity is not supported");
    const auto names = pair.texts(2, 2);
    options.periodic.push_back({names[0], names[1]});
  }
}

}  // namespace

MeshOptions read_mesh_table(const Setting& mesh) {
  constexpr int most_refinements = 10;
  MeshOptions options;
  if (const auto file = mesh.find("file")) options.file = file->path();
  if (const auto box = mesh.find("box")) options.box = read_box(*box);
  for (const auto& [name, value] : mesh.table("parameters").entries()) {
    if (options.box) value.refuse("only a .geo file takes parameters");
    options.parameters[name] = value.number();
  }
  if (const auto scale = mesh.find("scale")) options.scale = scale->positive();
  if (const auto refine = mesh.find("refine")) options.refine = static_cast<int>(refine->integer(0, most_refinements));
  if (const auto periodic = mesh.find("periodic")) read_periodic(*periodic, options);
  if (const auto partitioner = mesh.find("partitioner"))
    options.partitioner = partitioner->choice<Partitioner>(
        {{"auto", Partitioner::automatic}, {"metis", Partitioner::metis}, {"scotch", Partitioner::scotch}});
  if (const auto even = mesh.find("even_neighbours")) options.even_neighbours = even->boolean();
  mesh.refuse_unknown_keys();
  if (options.file.empty() == !options.box) mesh.refuse("needs either file or box, and not both");
  if (options.even_neighbours && options.partitioner == Partitioner::scotch)
    mesh.at("even_neighbours").refuse("needs METIS, but the partitioner is \"scotch\"");
  return options;
}

}  // namespace thalweg
