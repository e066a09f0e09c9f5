// Keeps standard output and standard error whole and apart on their way through mpirun.
//
// PMIx 5 holds back the unfinished line at the end of what it has read, and puts it before the next piece from that
// rank, even if that is of the other stream: https://github.com/openpmix/openpmix/issues/3858.
// And once a rank exits with a code other than zero, Open MPI 5's mpirun drops what it has not yet read.
#pragma once

#include <cstdio>

namespace thalweg {

/// Call this before turning from `stream` to the other one, and before a failing exit.
/// Without a PMIx launcher it returns at once.
void let_launcher_read(std::FILE* stream);

}  // namespace thalweg
