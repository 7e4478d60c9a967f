#pragma once

#include <string>

#include "ogive/data/markup/model/document.hpp"
#include "ogive/data/records/text.hpp"

namespace ogive::data {

/// The lines of a stored text. In a plain one, only its three marks are markup.
[[nodiscard]] Document read_text(const Text& text);

/// The text as a plain one, for terminals, reports and messages: emphasis stays visible as *bold* and _italic_, tables
/// are aligned, and maths is spelled with Unicode characters.
[[nodiscard]] std::string readable(const Text& text);

/// For matching: the text as a plain one without any mark of emphasis, so that both formats compare alike.
[[nodiscard]] std::string bare_words(const Text& text);

/// With maths between \( and \). White space that HTML folds is lost.
[[nodiscard]] std::string to_html(const Text& text);

/// For a page that cannot typeset: maths is spelled as in readable(), and each list item shows its own marker.
[[nodiscard]] std::string readable_html(const Text& text);

}  // namespace ogive::data
