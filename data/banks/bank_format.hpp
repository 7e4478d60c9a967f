#pragma once

#include "ogive/data/banks/checks/question_list.hpp"
#include "ogive/data/input/input_file.hpp"

namespace ogive::data {

/// Reads one file into the list, in the format that is asked for or else the one that its content shows. False if that
/// is none of the formats of banks, which leaves the file to the table reader.
bool read_bank_file(const InputFile& file, FindFile find_file, QuestionList& list);

/// Whether a text file opens with the headings of a table of questions.
[[nodiscard]] bool is_question_table(const InputFile& file);

/// The formats' titles, for a message.
[[nodiscard]] std::string describe_bank_formats();

}  // namespace ogive::data
