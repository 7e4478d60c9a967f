#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ogive/data/banks/parts/draft.hpp"

// Moodle's notation for answers, which its XML and GIFT share, and for gaps such as {1:SHORTANSWER:=Paris}.

namespace ogive::data {

/// A text in which * stands for any characters, or a number such as "3.14:0.01". Throws BadParts.
[[nodiscard]] DraftAnswer moodle_answer(PartKind kind, std::string_view text, double weight);

/// The text of an accepted answer as Moodle must be given it.
[[nodiscard]] std::string moodle_answer_text(const Part& part, const Accepted& accepted);

[[nodiscard]] bool has_cloze_gaps(std::string_view markup);

/// Gives the item its stem, with numbered gaps. `convert` turns markup into a text. Throws BadParts.
[[nodiscard]] PartsDraft read_cloze(std::string_view markup, const std::function<Text(const std::string&)>& convert,
                                    Item& item);

/// The HTML of a question with any parts. Those without a gap stand below the stem.
[[nodiscard]] std::string write_cloze(const Item& item);

}  // namespace ogive::data
