// Moves values between the ranks that compute them and the order in which a shared file holds them.
#pragma once

#include "comm/ownership.hpp"

namespace thalweg {

/// The file has one row for each id that any rank names, ascending; each rank reads and writes one slice of the rows.
/// An id may be named more than once if its values agree. Every operation is collective.
class GlobalOrder {
 public:
  GlobalOrder(const Communicator& ranks, std::span<const GlobalIndex> ids);

  [[nodiscard]] const Ownership& slices() const { return slices_; }

  /// This rank's slice, given `width` values for each of its ids.
  template <class T>
  [[nodiscard]] Buffer<T> to_slice(std::span<const T> values, int width = 1) const {
    return move(values, sent_items_, sent_counts_, received_rows_, slices_.count(), width);
  }

  /// The `width` values for each of this rank's ids, given its slice.
  template <class T>
  [[nodiscard]] Buffer<T> from_slice(std::span<const T> slice, int width = 1) const {
    return move(slice, received_rows_, received_counts_, sent_items_, sent_items_.size(), width);
  }

  /// The row of each of this rank's ids.
  [[nodiscard]] Buffer<GlobalIndex> rows() const;

 private:
  template <class T>
  Buffer<T> move(std::span<const T> values, const Buffer<Index>& sources, const std::vector<Offset>& counts,
                 const Buffer<Index>& targets, std::size_t target_count, std::size_t width) const {
    ByRank<T> message{Buffer<T>(sources.size() * width), counts};
    for (Offset& count : message.counts) count *= static_cast<Offset>(width);
    for (std::size_t k = 0; k < sources.size(); ++k) {
      for (std::size_t c = 0; c < width; ++c) message.items[k * width + c] = values[sources[k] * width + c];
    }
    if (ranks_.size() > 1) message = ranks_.exchange(message);
    Buffer<T> moved(target_count * width);
    for (std::size_t k = 0; k < targets.size(); ++k) {
      for (std::size_t c = 0; c < width; ++c) moved[targets[k] * width + c] = message.items[k * width + c];
    }
    return moved;
  }

  Communicator ranks_;
  Ownership slices_;
  Buffer<Index> sent_items_, received_rows_;
  std::vector<Offset> sent_counts_, received_counts_;
};

}  // namespace thalweg
