// Keeps a user's names as text in the files that carry them.
#pragma once

#include <string>
#include <string_view>

namespace thalweg {

/// For XML and HTML, in content or in a quoted attribute. Bytes that XML cannot carry become U+FFFD.
std::string escape_markup(std::string_view text);

/// One CSV field (RFC 4180). An apostrophe goes before text that a spreadsheet would take for a formula.
std::string escape_csv(std::string_view text);

/// One part of a path, in a file system or in HDF5. Separators and control characters are percent-encoded.
std::string escape_path_part(std::string_view text);

}  // namespace thalweg
