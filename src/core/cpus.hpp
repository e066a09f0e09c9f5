// The CPUs that a process may run on, and how many threads they carry.
#pragma once

#include <string>
#include <vector>

namespace thalweg {

/// Hardware threads, by the operating system's numbers, ascending.
using CpuSet = std::vector<int>;

/// Where this process's OpenMP threads may run.
CpuSet allowed_cpus();
/// What the process could run on if its launcher had not bound it.
CpuSet reachable_cpus();
/// For threads that start after this call.
void run_on_cpus(const CpuSet& cpus);

/// The hardware threads of one core count once.
int count_cores(const CpuSet& cpus);
/// The cores' worth of time that a container grants, rounded up; very large if it sets no limit.
int core_quota();

/// As in "0-3,8".
std::string describe(const CpuSet& cpus);

}  // namespace thalweg
