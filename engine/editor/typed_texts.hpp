#pragma once

#include <string>

#include "ogive/data/markup/text_writer.hpp"

// In the editor every text is typed as Markdown, and the stored format follows from what it holds.

namespace ogive::engine {

/// What to type to get this text.
[[nodiscard]] std::string typed_form(const data::Text& text);

/// A text without emphasis, maths or a table stays exactly as typed, so that an option "> 5" is no quotation. Throws
/// Error::invalid for a picture that an import would not keep.
[[nodiscard]] data::Text text_typed_as(const std::string& typed, data::TextWriter writer);

/// The source with a few letters in place of each picture's data, which differ if the pictures do.
[[nodiscard]] std::string without_picture_data(std::string source);

}  // namespace ogive::engine
