#pragma once

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/input/json_value.hpp"

namespace ogive::data {

/// Reads JSON that holds votes and no questions, as bare items with tallies. Votes that name no item are for the one
/// that the file is named after. Returns whether it found any.
bool read_json_tallies(const JsonValue& all, QuestionList& list);

}  // namespace ogive::data
