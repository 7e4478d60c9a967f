#pragma once

#include <span>
#include <string>
#include <vector>

#include "ogive/data/banks/passages/passages.hpp"
#include "ogive/data/input/input_file.hpp"
#include "ogive/data/input/read_question.hpp"
#include "ogive/data/input/reading.hpp"

namespace ogive::data {

struct QuestionFile {
  std::vector<ReadQuestion> questions;
  bool ids_are_firm = false;  // The owner chose them, as opposed to titles and running numbers.
};

/// A row per question. A table with ids and only domains or topics gives bare items. The refusal of a file that is no
/// table names the `other_formats`.
[[nodiscard]] QuestionFile read_question_rows(InputFile file, Reading& reading, std::string other_formats);

/// CSV that read_question_rows() reads back.
[[nodiscard]] std::string write_question_table(std::span<const Item> items, const PassagesById& passages = {});

/// Whether a line's cells are the headings of such a table.
[[nodiscard]] bool are_question_headings(std::span<const std::string> cells);

}  // namespace ogive::data
