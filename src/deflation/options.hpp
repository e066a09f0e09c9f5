// How the pressure solver is set up and when it stops.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/types.hpp"
#include "device/sparse_format.hpp"

namespace thalweg {

enum class PressureMethod { multilevel, two_level, jacobi };
enum class GraphMethod { automatic, direct, pcg, pipelined };
enum class Placement { compact, scatter, stride };

/// The coarse graph of the two-level method (Gava 2022).
struct GraphOptions {
  int elements_per_vertex = 500;
  GlobalIndex elements = 0;  ///< Of the whole mesh. Zero takes pairs minus rows, which is right for simplices.
  GraphMethod method = GraphMethod::automatic;
  int ghost_layers = 1;  ///< PCG exchanges its halo once in so many iterations.
  int gather = 1;        ///< How many ranks' graphs one rank solves.
  Placement placement = Placement::compact;
};

struct PressureOptions {
  PressureMethod method = PressureMethod::multilevel;
  int max_iterations = 20000;
  int recycled_solutions = 0;  ///< How many earlier solutions shape the first guess.
  GraphOptions graph;
  /// Has cuSPARSE or rocSPARSE take the fine grid's product, in double precision, in place of our kernel.
  std::optional<SparseFormat> library_product;
};

/// A solve ends once the 2-norm of b - A x is at most max(relative * |b|, absolute).
struct Tolerance {
  double relative = 1e-8;
  double absolute = 0;
};

/// "multilevel", "two-level" or "jacobi"; anything else is refused.
PressureMethod parse_pressure_method(std::string_view name);

/// Sets an option from text, by its name in docs/pressure.md. Refuses unknown names and values out of range.
void set_option(PressureOptions& options, std::string_view name, std::string_view value);
std::vector<std::string> pressure_option_names();

}  // namespace thalweg
