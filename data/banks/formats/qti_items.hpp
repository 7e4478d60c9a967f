#pragma once

#include <pugixml.hpp>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {

/// An <item> of QTI 1.2.
void read_qti1_item(pugi::xml_node element, std::size_t line, std::string_view domain, QuestionList& list);

/// An <assessmentItem> of QTI 2.x, or a <qti-assessment-item> of QTI 3.
void read_qti2_item(pugi::xml_node element, std::size_t line, QuestionList& list);

/// The value of a field in the metadata of an item or a group of QTI 1.2; empty if there is none.
[[nodiscard]] std::string qti1_field(pugi::xml_node metadata, scan::Words labels);

}  // namespace ogive::data
