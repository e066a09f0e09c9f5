// Host storage for large arrays.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace thalweg {

/// Cache-line aligned memory; large blocks ask for huge pages, since page faults otherwise dominate set-up.
void* allocate_host(std::size_t bytes);
void release_host(void* memory) noexcept;

template <class T>
struct UninitialisedAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name

  UninitialisedAllocator() = default;
  template <class Other>
  UninitialisedAllocator(const UninitialisedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_host(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { release_host(memory); }
  template <class Element>
  void construct(Element* place) {
    ::new (static_cast<void*>(place)) Element;
  }
  bool operator==(const UninitialisedAllocator&) const = default;
};

/// A vector that leaves new elements unset unless given a value, so that the threads that fill it touch it first.
template <class T>
using Buffer = std::vector<T, UninitialisedAllocator<T>>;

}  // namespace thalweg
