// Matrices and vectors in the Matrix Market format.
#pragma once

#include <filesystem>
#include <span>

#include "core/csr.hpp"

namespace thalweg {

/// A square matrix, with both triangles. Repeated entries are kept, and mean their sum.
Csr read_market_matrix(const std::filesystem::path& path);

/// One column or one row of `size` values.
Buffer<double> read_market_vector(const std::filesystem::path& path, Index size);

void write_market_vector(const std::filesystem::path& path, std::span<const double> values);

}  // namespace thalweg
