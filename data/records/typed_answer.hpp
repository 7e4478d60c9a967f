#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/part.hpp"

// The answer to a question with parts is kept as one text, such as "Paris | 3.5 | Yes". A pick is kept as the text of
// the choice, so that it keeps its meaning when the choices are put in another order.

namespace ogive::data {

/// Joins the parts' answers, with \| for a bar and \\ for a backslash if there are several. Empty if all are blank.
[[nodiscard]] std::string join_answer(std::span<const std::string> answers);
/// The reverse, trimmed, for a question with that many parts. The text may hold another number of them.
[[nodiscard]] std::vector<std::string> split_answer(std::string_view answer, std::size_t parts);

/// What two typed texts share if they are the same answer: spacing, curly quotes and, unless `match_case`, case aside.
[[nodiscard]] std::string comparable_answer(std::string_view text, bool match_case = false);

/// The numbers that a typed text can mean: "1,500" may be 1500 or 1.5. It takes fractions and exponents too.
[[nodiscard]] std::vector<double> numbers_meant(std::string_view text);

/// How a pick is kept: the choice's text, or its letter if that is very long, as a picture is.
[[nodiscard]] std::string choice_name(const Part& part, std::size_t choice);
/// The choice with that text, or failing that with that letter.
[[nodiscard]] std::optional<std::size_t> find_choice(const Part& part, std::string_view name);

/// Whether the answer to a part is this accepted one.
[[nodiscard]] bool matches(const Part& part, const Accepted& accepted, std::string_view answer);

/// For people: "3.14 ± 0.01", a text, or the letter of a choice.
[[nodiscard]] std::string describe(const Accepted& accepted);

}  // namespace ogive::data
