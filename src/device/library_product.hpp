// y = A x by cuSPARSE or rocSPARSE, which are loaded only when asked for.
#pragma once

#include <string_view>

#include "core/csr.hpp"
#include "device/executor.hpp"
#include "device/sparse_format.hpp"

namespace thalweg {

class LibraryProduct {
 public:
  virtual ~LibraryProduct() = default;
  [[nodiscard]] virtual std::string_view library() const = 0;
  /// Queued like a launch.
  virtual void apply(View<const double> x, View<double> y) = 0;
};

/// Copies the matrix, of `columns` columns, to the device. THALWEG_SPARSE_LIBRARY may name the library's file.
/// Refuses when the executor has no such library.
std::unique_ptr<LibraryProduct> make_library_product(Executor& executor, const Csr& matrix, Index columns,
                                                     SparseFormat format);

}  // namespace thalweg
