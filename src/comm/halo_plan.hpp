// A rank's numbering, owned rows and then ghosts, and who sends what to fill the ghosts.
#pragma once

#include "comm/ownership.hpp"

namespace thalweg {

class HaloPlan {
 public:
  /// The rows sent to one rank, or the ghosts received from it.
  struct Message {
    int rank;
    Index first, count;  ///< A range of sent_rows(), or of ghosts().
  };

  HaloPlan() = default;
  /// Collective. `ghosts` are other ranks' rows, ascending; ghost k is local row owned() + k.
  HaloPlan(Communicator ranks, Ownership ownership, Buffer<GlobalIndex> ghosts);

  [[nodiscard]] const Communicator& ranks() const { return ranks_; }
  [[nodiscard]] const Ownership& ownership() const { return ownership_; }
  [[nodiscard]] Index owned() const { return ownership_.count(); }
  [[nodiscard]] Index with_ghosts() const { return owned() + static_cast<Index>(ghosts_.size()); }
  [[nodiscard]] const Buffer<GlobalIndex>& ghosts() const { return ghosts_; }
  [[nodiscard]] const Buffer<Index>& sent_rows() const { return sent_rows_; }
  [[nodiscard]] const std::vector<Message>& sends() const { return sends_; }
  [[nodiscard]] const std::vector<Message>& receives() const { return receives_; }

  [[nodiscard]] GlobalIndex to_global(Index row) const {
    return row < owned() ? ownership_.first() + row : ghosts_[row - owned()];
  }
  /// `row` must be owned or a ghost.
  [[nodiscard]] Index to_local(GlobalIndex row) const {
    if (ownership_.owns(row)) return static_cast<Index>(row - ownership_.first());
    return owned() + static_cast<Index>(std::lower_bound(ghosts_.begin(), ghosts_.end(), row) - ghosts_.begin());
  }

  /// Fills the ghosts of a host field of with_ghosts() rows of `width` values. The time loop uses Halo instead.
  template <class Field>
  void fill_ghosts(Field& field, std::size_t width = 1) const {
    Buffer<std::remove_reference_t<decltype(field[0])>> packed(sent_rows_.size() * width);
    for (std::size_t row = 0; row < sent_rows_.size(); ++row)
      for (std::size_t k = 0; k < width; ++k) packed[row * width + k] = field[sent_rows_[row] * width + k];
    carry(packed.data(), field.data() + owned() * width, sizeof(field[0]) * width);
  }

 private:
  /// Takes values packed in the order of sent_rows() to the ghosts.
  void carry(const void* packed, void* ghosts, std::size_t row_bytes) const;

  Communicator ranks_;
  Ownership ownership_;
  Buffer<GlobalIndex> ghosts_;
  Buffer<Index> sent_rows_;
  std::vector<Message> sends_, receives_;
};

}  // namespace thalweg
