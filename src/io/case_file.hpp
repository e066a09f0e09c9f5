// A whole case file.
#pragma once

#include "flow/flow.hpp"
#include "io/expectation.hpp"
#include "io/output_options.hpp"

namespace thalweg {

struct Case {
  MeshOptions mesh;
  FlowSettings flow;
  RunLength length;
  std::optional<double> wall_limit;  ///< In seconds.
  OutputOptions output;
  std::vector<Expectation> expectations;
  std::string text;  ///< As it runs: with the overrides, and with absolute paths.

  [[nodiscard]] bool is_finished(const Flow& running) const;
  /// Takes one step, which passes neither the end nor the time of a snapshot.
  void advance(Flow& running) const;
};

/// Collective. Each override is "key=value".
Case read_case(const Communicator& ranks, const std::filesystem::path& file,
               const std::vector<std::string>& overrides = {});

}  // namespace thalweg
