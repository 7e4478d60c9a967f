#pragma once

#include <optional>

#include "ogive/data/banks/tables/question_table.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Stores a file's pictures, and gives the file with references to them, which can be compared with the bank's texts.
/// Empty for a file without pictures, which needs no copy.
[[nodiscard]] std::optional<data::QuestionFile> with_pictures_stored(const Exam& exam, const data::QuestionFile& file);

}  // namespace ogive::engine
