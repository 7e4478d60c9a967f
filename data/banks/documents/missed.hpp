#pragma once

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/banks/documents/outline.hpp"

namespace ogive::data {

/// Warns of the lines that the outline left out or may have misplaced. If it has no question, notes where one might be.
void warn_of_leftovers(const Page& page, const PageOutline& outline, QuestionList& list);

}  // namespace ogive::data
