#pragma once

#include <string_view>

#include "ogive/data/tables/header.hpp"
#include "ogive/data/tables/spellings.hpp"

namespace ogive::data {

/// The spellings of the column that names the question, in a table whose rows are about questions. Beside another name,
/// "id" may count the rows, "question" may hold the text and a number may be either, so the surest comes first.
[[nodiscard]] inline std::string_view item_column_spellings(const Header& header) {
  constexpr std::string_view kSurest = "item itemid questionid qid problemid taskid itemname itemcode";
  for (const std::string_view names : {kSurest, spellings::kQuestionId, spellings::kItem}) {
    if (header.has(names)) {
      return names;
    }
  }
  return header.has(spellings::kQuestionNumber) ? spellings::kQuestionNumber : spellings::kItem;
}

}  // namespace ogive::data
