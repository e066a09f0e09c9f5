// Moves values between the ranks that compute them and the order in which a shared file holds them.
#pragma once

#include <numeric>

#include "comm/ownership.hpp"
#include "core/threads.hpp"

namespace thalweg {

/// The file has one row for each id that any rank names, ascending; each rank reads and writes one slice of the rows.
/// An id may be named more than once if its values agree. Every operation is collective.
class GlobalOrder {
 public:
  /// For rows that differ in length, which the file holds end to end.
  struct Runs {
    Buffer<Offset> of_ids, of_rows;  ///< Where each starts among this rank's values, and in its slice; then the end.
    Ownership slices;                ///< Of the file's values.
  };

  GlobalOrder(const Communicator& ranks, std::span<const GlobalIndex> ids);

  [[nodiscard]] const Ownership& slices() const { return slices_; }
  /// Given the number of values of each of this rank's ids.
  [[nodiscard]] Runs runs(std::span<const Index> lengths) const;

  /// This rank's slice, given `width` values for each of its ids.
  template <class T>
  [[nodiscard]] Buffer<T> to_slice(std::span<const T> values, int width = 1) const {
    return move(values, ids_, EvenStarts{width}, rows_, EvenStarts{width});
  }
  [[nodiscard]] Buffer<double> to_slice(std::span<const double> values, const Runs& runs) const;

  /// The `width` values for each of this rank's ids, given its slice.
  template <class T>
  [[nodiscard]] Buffer<T> from_slice(std::span<const T> slice, int width = 1) const {
    return move(slice, rows_, EvenStarts{width}, ids_, EvenStarts{width});
  }
  [[nodiscard]] Buffer<double> from_slice(std::span<const double> slice, const Runs& runs) const;

  /// The row of each of this rank's ids.
  [[nodiscard]] Buffer<GlobalIndex> rows() const;

 private:
  /// One end of the move: `size` items, and for each rank those that go to it or come from it.
  struct Side {
    Index size = 0;
    std::vector<Buffer<Index>> items;
  };

  struct EvenStarts {
    Offset width;
    Offset operator[](Index item) const { return item * width; }
  };

  template <class T, class Starts>
  Buffer<T> move(std::span<const T> values, const Side& from, const Starts& from_starts, const Side& to,
                 const Starts& to_starts) const {
    const auto length = [](const Starts& starts, Index item) { return starts[item + 1] - starts[item]; };
    const int own = ranks_.rank();
    ByRank<T> message{{}, std::vector<Offset>(ranks_.size())};
    for (int rank = 0; rank < ranks_.size(); ++rank) {
      if (rank == own) continue;
      for (const Index item : from.items[rank]) message.counts[rank] += length(from_starts, item);
    }
    message.items.resize(std::reduce(message.counts.begin(), message.counts.end()));
    T* next = message.items.data();
    for (int rank = 0; rank < ranks_.size(); ++rank) {
      if (rank == own) continue;
      for (const Index item : from.items[rank])
        next = std::copy_n(values.data() + from_starts[item], length(from_starts, item), next);
    }
    message = ranks_.exchange(message);

    Buffer<T> moved(to_starts[to.size]);
    parallel_for(from.items[own].size(), [&](std::size_t k) {
      const Index item = from.items[own][k];
      std::copy_n(values.data() + from_starts[item], length(from_starts, item),
                  moved.data() + to_starts[to.items[own][k]]);
    });
    next = message.items.data();
    for (int rank = 0; rank < ranks_.size(); ++rank) {
      if (rank == own) continue;
      for (const Index item : to.items[rank]) {
        std::copy_n(next, length(to_starts, item), moved.data() + to_starts[item]);
        next += length(to_starts, item);
      }
    }
    return moved;
  }

  Communicator ranks_;
  Ownership slices_;
  Side ids_, rows_;
};

}  // namespace thalweg
