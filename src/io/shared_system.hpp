// A linear system that one rank has read, shared out among all.
#pragma once

#include "comm/distributed_matrix.hpp"

namespace thalweg {

/// Gives each rank consecutive rows, after reordering a numbering whose neighbours are scattered. All calls are
/// collective; whole matrices and vectors are on the root rank.
class SharedSystem {
 public:
  SharedSystem(Communicator ranks, const Csr& whole);

  [[nodiscard]] GlobalIndex rows() const { return ownership_.total(); }

  [[nodiscard]] DistributedMatrix share(Csr given) const;
  [[nodiscard]] Buffer<double> share(std::span<const double> whole) const;
  [[nodiscard]] Buffer<double> collect(std::span<const double> own) const;

 private:
  /// Calls append(row, items) for each of the whole's rows, `total` items in all, and returns those of this rank's.
  template <class T, class Append>
  Buffer<T> send_rows(Offset total, const Append& append) const;

  Communicator ranks_;
  Ownership ownership_;
  Buffer<Index> order_;  ///< The whole's number of each shared row.
  bool is_reordered_;
};

}  // namespace thalweg
