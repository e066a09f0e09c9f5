// The commands that prepare a run: thalweg check, init and convert.
#pragma once

#include <vector>

#include "app/command.hpp"
#include "host/mesh_options.hpp"

namespace thalweg {

/// A mesh file, or a case whose [mesh] table names one.
struct MeshArgument {
  std::string file;
  std::vector<std::string> overrides;

  [[nodiscard]] bool is_case() const;
  /// Collective.
  [[nodiscard]] MeshOptions read(const Communicator& ranks) const;
};

struct CheckOptions : MeshArgument {
  int parts = 0;  ///< To preview a partition into other parts than the ranks.
};

struct ConvertOptions : MeshArgument {
  std::string output;
  bool force = false;
};

Outcome check_command(const CheckOptions& options, const Context& context);
Outcome init_command(const MeshArgument& options, const Context& context);
Outcome convert_command(const ConvertOptions& options, const Context& context);

}  // namespace thalweg
