#pragma once

#include "ogive/data/markup/reading/document_builder.hpp"
#include "ogive/data/markup/reading/read_markup.hpp"

namespace ogive::data::markup {

/// An element as its tag and its style attribute make it look. Style sheets are not read.
[[nodiscard]] Element styled_element(const Tag& tag, HtmlScope scope);

/// How a list or an item is numbered: '-', or a style of list_number(). `inherited` if it does not say.
[[nodiscard]] char numbering_of(const Tag& tag, char inherited);

}  // namespace ogive::data::markup
