#pragma once

#include <map>
#include <string>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// A learner's own marks on a question.
struct Note {
  bool bookmarked = false;
  std::string text;
};

[[nodiscard]] std::map<ItemIndex, Note> load_notes(Database& database, const Bank& bank, RowId learner);
[[nodiscard]] Note load_note(Database& database, const Bank& bank, RowId learner, ItemIndex item);
/// One with neither a bookmark nor a text leaves no row.
void save_note(Database& database, const Bank& bank, RowId learner, ItemIndex item, const Note& note);

}  // namespace ogive::data
