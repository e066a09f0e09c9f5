// The numbers that a step measures, which come to the host together.
#pragma once

#include <vector>

#include "flow/grid.hpp"

namespace thalweg {

class Totals {
 public:
  explicit Totals(const Grid& grid) : grid_(&grid) {}

  /// Makes room for sums and then maxima, and gives the first slot. For set-up only.
  int reserve(int sums, int maxima);
  template <class Kernel>
  int reserve() {
    return reserve(KernelTraits<Kernel>::sums, KernelTraits<Kernel>::maxima);
  }

  [[nodiscard]] View<double> at(int slot) { return device_.view() + slot; }
  /// Collective: downloads all slots and combines them over the ranks.
  void fetch();
  [[nodiscard]] double operator[](int slot) const { return host_[slot]; }

 private:
  const Grid* grid_;
  Array<double> device_;
  std::vector<double> host_;
  std::vector<int> maximum_slots_;
};

}  // namespace thalweg
