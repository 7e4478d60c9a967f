#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/input/json_value.hpp"
#include "ogive/data/text/scan.hpp"

// Banks of records. JSON, YAML and a script's literals all become JsonValue, and one reader takes it from there.

namespace ogive::data {

[[nodiscard]] bool looks_like_json(scan::Lines lines);
[[nodiscard]] bool looks_like_yaml(scan::Lines lines);

/// JSON that was copied out of a chat or a README keeps its code fence. The line numbers stay as they are.
[[nodiscard]] std::string without_fence(std::string text);

/// The documents of a YAML text. Throws Error::invalid if it is broken or past a limit.
[[nodiscard]] std::vector<JsonValue> parse_yaml_values(std::string_view text, const std::string& file);

/// The lists of records that a script assigns, as in `const questions = [{question: '...'}]`. Those that hold more than
/// literals are passed over.
[[nodiscard]] std::vector<JsonValue> parse_script_values(std::string_view script, const Place& start);

[[nodiscard]] bool holds_question_records(const std::vector<JsonValue>& values);

/// Questions, or else votes for questions.
void read_records(std::vector<JsonValue> values, QuestionList& list);

/// Reads JSON that holds votes and no questions, as bare items with tallies. Votes that name no item are for the one
/// that the file is named after. Returns whether it found any.
bool read_json_tallies(const JsonValue& all, QuestionList& list);

}  // namespace ogive::data
