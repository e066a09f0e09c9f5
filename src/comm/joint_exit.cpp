#include "comm/joint_exit.hpp"

#include <chrono>
#include <cstdio>
#include <optional>
#include <thread>

#include "comm/launcher_output.hpp"
#include "comm/options.hpp"
#include "core/failure.hpp"
#include "core/log.hpp"
#include "core/timer.hpp"

namespace thalweg {
namespace {

constexpr double seconds_to_wait_for_others = 3;
constexpr double seconds_to_wait_for_library = 10;
constexpr double seconds_to_elect_speaker = 0.5;
constexpr int silence_tag = 32767;  // The highest that every MPI has, and no other message's.

void print_failure(const Error& error) {
  clear_log_status();
  let_launcher_read(stdout);
  std::fprintf(stderr, "thalweg: %s\n", error.what());
  let_launcher_read(stderr);
}

bool completes_within(MPI_Request& request, double seconds) {
  int done = 0;
  for (const Stopwatch watch; done == 0 && watch.seconds() < seconds;) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return done != 0;
}

/// Each failed rank silences those above it, so that the lowest speaks.
void abort_job(const Communicator& ranks, const Error& error) {
  for (int higher = ranks.rank() + 1; higher < ranks.size(); ++higher) {
    MPI_Request sent{};
    MPI_Isend(nullptr, 0, MPI_BYTE, higher, silence_tag, ranks.handle(), &sent);
    MPI_Request_free(&sent);
  }
  MPI_Request silenced{};
  MPI_Irecv(nullptr, 0, MPI_BYTE, MPI_ANY_SOURCE, silence_tag, ranks.handle(), &silenced);
  if (completes_within(silenced, seconds_to_elect_speaker)) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds_to_wait_for_others));
  } else {
    print_failure(Error(error.code(), fmt::format("{} (on rank {})", error.what(), ranks.rank())));
  }
  MPI_Abort(MPI_COMM_WORLD, static_cast<int>(error.code()));
}

void meet_or_abort(const Communicator& ranks, const std::optional<Error>& failure, double seconds) {
  if (ranks.size() == 1) return;
  MPI_Request all_here{};
  MPI_Ibarrier(ranks.handle(), &all_here);
  if (failure && !completes_within(all_here, seconds)) abort_job(ranks, *failure);
  MPI_Wait(&all_here, MPI_STATUS_IGNORE);
}

}  // namespace

void fail_together_or_abort(const Communicator& ranks, const std::function<void()>& check) {
  const auto failure = failure_in(check);
  meet_or_abort(ranks, failure, seconds_to_wait_for_library);
  ranks.together([&] {
    if (failure) throw Error(*failure);
  });
}

ExitCode run_to_joint_exit(const Communicator& ranks, const std::function<ExitCode()>& work) {
  // A group of its own, since a failure may leave `ranks` in the middle of another collective.
  const Communicator ending = ranks.with({.node_aware = false});
  ExitCode code = ExitCode::success;
  const auto failure = failure_in([&] { code = work(); });
  meet_or_abort(ending, failure, seconds_to_wait_for_others);
  const int speaker = ending.min(failure ? ending.rank() : ending.size());
  if (failure && speaker == ending.rank()) {
    print_failure(*failure);
    code = failure->code();
  } else if (speaker < ending.size()) {
    code = ExitCode::success;
  }
  return static_cast<ExitCode>(ending.max(static_cast<int>(code)));
}

}  // namespace thalweg
