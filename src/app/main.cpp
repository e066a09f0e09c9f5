#include <cstdio>

#include "app/command_line.hpp"
#include "comm/joint_exit.hpp"
#include "comm/mpi_session.hpp"
#include "core/heap.hpp"
#include "core/log.hpp"
#include "hdf5/hdf5_file.hpp"

int main(int argc, char** argv) try {
  using namespace thalweg;
  keep_freed_memory();
  start_hdf5();
  const MpiSession session;
  Context context{session.world()};
  const auto run = [&] {
    const Command command = parse_command_line(argc, argv, context);
    if (context.ranks.is_root()) set_log_stream(context.json ? stderr : stdout);
    const Outcome outcome = command(context);
    if (context.json && context.ranks.is_root()) {
      if (std::fputs(outcome.json.dump().c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        fail(ExitCode::other, "cannot write to standard output");
      }
    }
    if (outcome.failure) throw Error(*outcome.failure);
    return outcome.code;
  };
  return static_cast<int>(run_to_joint_exit(context.ranks, run));
} catch (const thalweg::Error& error) {
  // A setting in the environment was refused before the ranks could agree on who says so.
  std::fprintf(stderr, "thalweg: %s\n", error.what());
  return static_cast<int>(error.code());
}
