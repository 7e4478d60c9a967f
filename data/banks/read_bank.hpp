#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/data/banks/tables/vote_table.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/read_question.hpp"
#include "ogive/data/input/reading.hpp"

namespace ogive::data {

/// The values of Reading::format that read_bank() takes.
[[nodiscard]] std::vector<std::string> bank_formats();

/// Reads a folder, or a bank in any format that is not a table; docs/question-formats.md describes them. Empty if the
/// file is in none of them, or `reading` names another format. Throws Error::invalid for a broken file or a passed
/// limit; bad questions go to reading.problems.
[[nodiscard]] std::optional<std::vector<ReadQuestion>> read_bank(const InputFile& file, Reading& reading);

// For a file that read_bank() passed over: if it is no table either, the error names every format that was tried.

[[nodiscard]] QuestionFile read_question_table(InputFile file, Reading& reading);
[[nodiscard]] std::vector<WrittenTally> read_vote_table(InputFile file, Reading& reading);

}  // namespace ogive::data
