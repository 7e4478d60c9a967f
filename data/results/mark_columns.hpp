#pragma once

#include "ogive/data/tables/table.hpp"

namespace ogive::data {

/// The columns of a long table that say what each answer earned. Any may be kNoColumn.
struct MarkColumns {
  Column correct = kNoColumn;
  Column score = kNoColumn;
  Column max_score = kNoColumn;
};

[[nodiscard]] bool has_mark_heading(const Header& header);

/// Beside marks or answers, a column such as "score" may be a total or a game's points. It is then left free.
[[nodiscard]] MarkColumns claim_mark_columns(Table& table, Column learner, Column item);

}  // namespace ogive::data
