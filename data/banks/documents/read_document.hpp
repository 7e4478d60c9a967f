#pragma once

#include <string_view>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/markup/model/document.hpp"

namespace ogive::data {

/// Whether a document has options, and a key or a question's title near them.
[[nodiscard]] bool holds_keyed_options(Document document);

/// The one reader of banks that are written as text, whatever their layout. For a plain file it returns the family
/// that the layout belongs to: "pages", "aiken" or "text".
std::string_view read_document(Document document, bool is_plain, QuestionList& list);

}  // namespace ogive::data
