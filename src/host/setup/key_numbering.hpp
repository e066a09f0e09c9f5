// Numbers distinct keys in the order of their first appearance.
#pragma once

#include <array>

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/random.hpp"

namespace thalweg {

/// An open-addressing hash table. `Key` is a GlobalIndex or an array of them.
template <class Key>
class KeyNumbering {
 public:
  Index insert(const Key& key) {
    Index& number = slots_[slot_of(key)];
    if (number >= 0) return number;
    const Index added = number = narrow<Index>(keys_.size());
    keys_.push_back(key);
    if (2 * keys_.size() > slots_.size()) {
      slots_.assign(2 * slots_.size(), -1);
      for (Index k = 0; k <= added; ++k) slots_[slot_of(keys_[k])] = k;
    }
    return added;
  }
  /// -1 for a key that was never inserted.
  [[nodiscard]] Index find(const Key& key) const { return slots_[slot_of(key)]; }
  [[nodiscard]] const Buffer<Key>& keys() const { return keys_; }

 private:
  static std::uint64_t hash(GlobalIndex key) { return scramble(key); }
  template <std::size_t size>
  static std::uint64_t hash(const std::array<GlobalIndex, size>& key) {
    std::uint64_t sum = 0;
    for (const GlobalIndex part : key) sum = scramble(sum + part);
    return sum;
  }
  /// An array's own comparison would call the library.
  static bool same(const Key& a, const Key& b) { return (a <=> b) == 0; }
  [[nodiscard]] std::size_t slot_of(const Key& key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash(key) & mask;
    while (slots_[slot] >= 0 && !same(keys_[slots_[slot]], key)) slot = (slot + 1) & mask;
    return slot;
  }

  Buffer<Index> slots_ = Buffer<Index>(16, -1);
  Buffer<Key> keys_;
};

}  // namespace thalweg
