#pragma once

#include <string>
#include <vector>

#include "ogive/data/records/text.hpp"

// A stored text of either format as a plain one, to compare it with what other files hold.

namespace ogive::data {

/// The text as a plain one holds it: code, pictures and lists stay, emphasis goes, and maths stands between dollar
/// signs. Ids are made from this, so that they do not depend on a text's format.
[[nodiscard]] std::string plain_form(const Text& text);

/// The text as Moodle's reports print it: bold in capitals, italics between underscores, a picture as its description
/// in brackets, and maths between \( and \).
[[nodiscard]] std::string moodle_form(const Text& text);

/// The plain form without any maths, which Canvas keeps as pictures and leaves out of its reports.
[[nodiscard]] std::string plain_form_without_maths(const Text& text);

/// The stretches that are bold, italic or underlined, each after the word before it, in alphabetical order.
[[nodiscard]] std::vector<std::string> emphasised_words(const Text& text);

}  // namespace ogive::data
