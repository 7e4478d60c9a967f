#include "ogive/data/store/learners/notes.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::map<ItemIndex, Note> load_notes(Database& database, const Bank& bank, RowId learner) {
  std::map<ItemIndex, Note> notes;
  Query query(database, "SELECT bookmarked, note, item_id FROM notes WHERE learner_id = ?", learner);
  while (query.next()) {
    Note& note = notes[bank.index_of(query.get<RowId>(2))];
    query.read(note.bookmarked, note.text);
  }
  return notes;
}

Note load_note(Database& database, const Bank& bank, RowId learner, ItemIndex item) {
  Note note;
  Query query(database, "SELECT bookmarked, note FROM notes WHERE learner_id = ? AND item_id = ?", learner,
              bank.row_of(item));
  if (query.next()) {
    query.read(note.bookmarked, note.text);
  }
  return note;
}

void save_note(Database& database, const Bank& bank, RowId learner, ItemIndex item, const Note& note) {
  if (note.bookmarked || !note.text.empty()) {
    execute(database, "INSERT OR REPLACE INTO notes (learner_id, item_id, bookmarked, note) VALUES (?, ?, ?, ?)",
            learner, bank.row_of(item), note.bookmarked, note.text);
  } else {
    execute(database, "DELETE FROM notes WHERE learner_id = ? AND item_id = ?", learner, bank.row_of(item));
  }
}

}  // namespace ogive::data
