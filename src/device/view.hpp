// A pointer into an executor's memory. Only kernels may read through it.
#pragma once

#include <type_traits>

#include "core/types.hpp"

namespace thalweg {

template <class T>
struct View {
  T* data = nullptr;

  THALWEG_KERNEL T& operator[](Offset i) const { return data[i]; }
  THALWEG_KERNEL View operator+(Offset skipped) const { return {data + skipped}; }
  THALWEG_KERNEL explicit operator bool() const { return data != nullptr; }
  THALWEG_KERNEL operator View<const T>() const { return {data}; }
};

}  // namespace thalweg
