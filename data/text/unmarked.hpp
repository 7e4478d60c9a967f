#pragma once

#include <string>
#include <string_view>

// A quiz system's report holds a question's text as that system prints it, and not with the bank's marks.

namespace ogive::data {

/// Folded, and without backticks or the lines that fence code.
[[nodiscard]] std::string fold_without_code_marks(std::string_view text);

/// The same, and without the addresses of images and links, the marks of lists and tables, or underscores at the edges
/// of words: Moodle prints emphasis as _best_.
[[nodiscard]] std::string fold_without_marks(std::string_view text);

}  // namespace ogive::data
