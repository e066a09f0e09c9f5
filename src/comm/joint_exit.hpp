// Ends a program's work on all ranks with one message and one exit code, whichever ranks failed.
#pragma once

#include <functional>

#include "comm/communicator.hpp"

namespace thalweg {

/// Runs `work` and returns the same exit code on all ranks. If it throws, the lowest rank that threw prints why.
/// If other ranks are still waiting for that one after a few seconds, the job is aborted with its code.
/// For that, a destructor that waits for other ranks must not do so while std::uncaught_exceptions() is positive.
ExitCode run_to_joint_exit(const Communicator& ranks, const std::function<ExitCode()>& work);

/// Like Communicator::together(), for the result of a library's collective call. A rank on which that fails may return
/// from it alone and leave the others inside for ever; after ten seconds it then prints its error and aborts the job.
void fail_together_or_abort(const Communicator& ranks, const std::function<void()>& check);

}  // namespace thalweg
