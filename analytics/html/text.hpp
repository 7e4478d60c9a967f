#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ogive/data/records/text.hpp"

namespace ogive::analytics::html {

/// Text that stays text, in an element or a quoted attribute. Control characters become spaces.
[[nodiscard]] std::string escape(std::string_view text);

/// A question's text as paragraphs. Only its three marks become markup: fenced code blocks, `inline code`, and
/// ![images](data:image/png;base64,...). Everything else, HTML included, shows as it was written.
[[nodiscard]] std::string rich_text(std::string_view text);

/// A stem, option or explanation.
struct ShownText {
  std::string words;  // As a plain text.
  std::string html;   // Of one that is marked up, with all that its author wrote escaped. Otherwise empty.
};

/// Reads a stored text, whose markup this library does not know.
using TextReader = ShownText (*)(const data::Text&);

[[nodiscard]] std::string shown(const ShownText& text);

/// The start of a plain text on one line, with images reduced to their description.
[[nodiscard]] std::string opening_words(std::string_view text, std::size_t most_bytes);
/// The same, escaped.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t most_bytes = 120);

/// A link for an http or https address, and the bare label for any other.
[[nodiscard]] std::string link(std::string_view address, std::string_view label);

}  // namespace ogive::analytics::html
