#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/records/item.hpp"

// Questions with parts, and the answers to them, as logs and quiz systems' reports write them. Both readers give the
// form of typed_answer.hpp, or nothing for a cell that is no answer to the question.

namespace ogive::data {

/// From that same form, in which a pick may also be a letter or be spelt in another case.
[[nodiscard]] std::optional<std::string> read_typed_answer(std::string_view cell, const Item& item);

/// From a quiz system's cell: "France -> Paris; Italy -> Rome", "France=>Paris,Italy=>Rome", "part 1: a; part 2: b",
/// "{a} {b}", or a list with commas or semicolons.
[[nodiscard]] std::optional<std::string> read_printed_answer(std::string_view cell, const Item& item);

/// Why read_typed_answer gives nothing, as a sentence.
[[nodiscard]] std::string no_such_answer(std::string_view cell, const Item& item);

/// Whether Moodle's responses report would print the question so.
[[nodiscard]] bool is_summary_of_parts(std::string_view summary, const Item& item);

}  // namespace ogive::data
