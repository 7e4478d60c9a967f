#pragma once

#include <functional>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/text/scan.hpp"

namespace ogive::data {

/// An <item> of QTI 1.2.
void read_qti1_item(pugi::xml_node element, std::size_t line, std::string_view domain, QuestionList& list);

/// An <assessmentItem> of QTI 2.x, or a <qti-assessment-item> of QTI 3.
void read_qti2_item(pugi::xml_node element, std::size_t line, QuestionList& list);

/// What an element of QTI 2 or 3 shows, such as a rubric block. Empty if it calls for a file that is missing.
[[nodiscard]] Text read_qti2_text(pugi::xml_node element, std::size_t line, QuestionList& list);

/// The value of a field in the metadata of an item or a group of QTI 1.2; empty if there is none.
[[nodiscard]] std::string qti1_field(pugi::xml_node metadata, scan::Words labels);

// What the readers of choices share with those of parts.

/// Adds the texts and media below an element of QTI 1.2, without those of its options or of an element that `takes`.
void append_material(pugi::xml_node parent, TextWriter& writer, Text& text,
                     const std::function<bool(pugi::xml_node)>& takes = {});
/// What a <respcondition> adds to the score.
[[nodiscard]] double points_of(pugi::xml_node condition);
/// For an item that is no choice; `kind` is the one that it declares. Throws BadParts.
[[nodiscard]] PartsDraft read_qti1_parts(pugi::xml_node element, std::string_view kind, TextWriter& writer, Item& item);

/// One spelling for QTI 2's "simpleChoice" and QTI 3's "qti-simple-choice".
[[nodiscard]] std::string qti_name(std::string_view name);
[[nodiscard]] pugi::xml_attribute qti_attribute(pugi::xml_node node, std::string_view name);
/// The elements whose name ends so, without looking inside those found.
[[nodiscard]] std::vector<pugi::xml_node> qti_elements(pugi::xml_node parent, std::string_view ending);
/// Whether a part is read from it, or from its gaps.
[[nodiscard]] bool is_qti2_interaction_of_parts(pugi::xml_node interaction);
/// The parts in the order of the interactions. Throws BadParts.
[[nodiscard]] PartsDraft read_qti2_parts(pugi::xml_node element, const std::vector<pugi::xml_node>& interactions,
                                         const std::function<Text(pugi::xml_node)>& text_of);

}  // namespace ogive::data
