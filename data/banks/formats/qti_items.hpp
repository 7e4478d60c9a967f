#pragma once

#include <pugixml.hpp>

#include "ogive/data/banks/markup/rich_text.hpp"
#include "ogive/data/banks/question_list.hpp"

namespace ogive::data {

/// An <item> of QTI 1.2.
void read_qti1_item(pugi::xml_node element, std::size_t line, std::string_view domain, RichText& rich,
                    QuestionList& list);

/// An <assessmentItem> of QTI 2.x, or a <qti-assessment-item> of QTI 3.
void read_qti2_item(pugi::xml_node element, std::size_t line, RichText& rich, QuestionList& list);

}  // namespace ogive::data
