#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "ogive/data/records/part.hpp"

// What the reader and the writer of Moodle XML agree on. Moodle ignores every element that is named <ogive>.

namespace ogive::data {

/// Without the characters that XML 1.0 forbids even as references. Those that break a line become line feeds.
[[nodiscard]] std::string fit_for_xml(std::string_view text);

/// The HTML that Moodle is given for a text.
[[nodiscard]] std::string moodle_html(const Text& text);

/// Text for an element.
[[nodiscard]] std::string xml_text(std::string_view text);

/// An element with the text as HTML, unless that would lose the spacing of one that has no marks. Where neither reads
/// back as the same text, the text itself stands beside it.
[[nodiscard]] std::string moodle_field(std::string_view name, const Text& text, std::string_view attributes = {},
                                       std::string_view inside = {});

/// Whether it fits a drop-down list.
[[nodiscard]] bool is_plain_line(const Text& text);

/// Moodle gives the marks of the first answer that fits.
[[nodiscard]] std::vector<Accepted> best_first(const Part& part);

/// An element from which read_exact_text() gives back any text with its format.
[[nodiscard]] std::string write_exact_text(std::string_view name, const Text& text);
[[nodiscard]] Text read_exact_text(pugi::xml_node element);

}  // namespace ogive::data
