#include <cstdio>

#include "app/command_line.hpp"
#include "comm/joint_exit.hpp"
#include "comm/launcher_output.hpp"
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
  std::string json;
  const auto run = [&] {
    const Command command = parse_command_line(argc, argv, context);
    if (context.ranks.is_root()) set_log_stream(context.json ? stderr : stdout);
    const Outcome outcome = command(context);
    if (context.json && context.ranks.is_root()) json = outcome.json.dump();
    if (outcome.failure) throw Error(*outcome.failure);
    return outcome.code;
  };
  const ExitCode code = run_to_joint_exit(context.ranks, run);
  // The JSON comes after all else, which mpirun could otherwise mix into it.
  if (!json.empty()) {
    let_launcher_read(stderr);
    if (std::fputs(json.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
      fail(ExitCode::other, "cannot write to standard output");
  }
  if (code != ExitCode::success) let_launcher_read(stdout);
  return static_cast<int>(code);
} catch (const thalweg::Error& error) {
  // The ranks could not yet, or can no longer, agree on who says so.
  std::fprintf(stderr, "thalweg: %s\n", error.what());
  return static_cast<int>(error.code());
}
