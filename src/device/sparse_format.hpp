// The forms in which cuSPARSE and rocSPARSE are given a matrix.
#pragma once

#include <array>
#include <string_view>

namespace thalweg {

/// `csr_unordered` lets the library take its fastest way, whose bits may differ from run to run.
enum class SparseFormat { csr, csr_unordered, ell };

/// In the order of SparseFormat.
inline constexpr std::array<std::string_view, 3> sparse_format_names = {"csr", "csr-unordered", "ell"};

}  // namespace thalweg
