#pragma once

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/text/scan.hpp"

// The kinds of file that become a Document.

namespace ogive::data {

[[nodiscard]] bool looks_like_markdown(scan::Lines lines);
[[nodiscard]] bool looks_like_html_page(scan::Lines lines);
/// Options with a key, in plain text.
[[nodiscard]] bool looks_like_text_bank(scan::Lines lines);

void read_text_bank(const InputFile& file, QuestionList& list);
void read_markdown_bank(const InputFile& file, QuestionList& list);
void read_html_bank(const InputFile& file, QuestionList& list);
void read_word_bank(const InputFile& file, QuestionList& list);

}  // namespace ogive::data
