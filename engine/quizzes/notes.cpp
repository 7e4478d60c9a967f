#include "ogive/engine/quizzes/notes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/notes.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::engine {
namespace {

std::string checked_note(std::string_view text) {
  constexpr std::size_t kMostBytesEach = 4;
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  const std::size_t characters =
      std::max(static_cast<std::size_t>(std::ranges::count_if(text, starts_character)), text.size() / kMostBytesEach);
  if (characters > kLongestNote) {
    throw data::Error::invalid(fmt::format("the note has {}, but may have at most {}",
                                           data::count_of(characters, "character"),
                                           data::count_of(kLongestNote, "character")));
  }
  return std::string(text);
}

}  // namespace

QuestionNote change_note(const Exam& exam, std::string_view learner, const NoteChange& change) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const auto bank = exam.bank();
  const data::RowId writer = data::require_learner(database, exam.row(), learner).row;
  const data::ItemIndex item = bank->require(change.item);
  data::Note note = data::load_note(database, *bank, writer, item);
  note.bookmarked = change.bookmarked.value_or(note.bookmarked);
  if (change.note) {
    note.text = checked_note(data::trim(*change.note));
  }
  data::save_note(database, *bank, writer, item, note);
  transaction.commit();
  return {(*bank)[item].id, note.bookmarked, note.text};
}

std::vector<QuestionNote> list_notes(const Exam& exam, std::string_view learner) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto bank = exam.bank();
  const data::RowId writer = data::require_learner(exam.database(), exam.row(), learner).row;
  return data::vector_of(data::load_notes(exam.database(), *bank, writer), [&](const auto& entry) {
    return QuestionNote{(*bank)[entry.first].id, entry.second.bookmarked, entry.second.text};
  });
}

}  // namespace ogive::engine
