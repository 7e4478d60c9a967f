#include "ogive/engine/changes/undo.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/restore.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/upkeep/exam_versions.hpp"
#include "ogive/engine/changes/later_versions.hpp"
#include "ogive/engine/changes/restore_items.hpp"
#include "ogive/engine/changes/take_back.hpp"

namespace ogive::engine {
namespace {

/// Returns notes for the owner.
std::vector<std::string> restore_bank(const Exam& exam, data::RowId change, const data::Bank& as_it_stood) {
  data::Bank bank = as_it_stood;
  restore_items(exam.database(), bank, change);
  data::restore_kept_values(exam.database(), bank, change);
  std::vector<std::string> notes = follow_later_versions(exam.database(), bank, change, as_it_stood);
  if (std::optional<std::string> note = note_of_lost_weights(bank, as_it_stood)) {
    notes.push_back(std::move(*note));
  }
  return notes;
}

}  // namespace

UndoResult undo_change(const Exam& exam, data::RowId change) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const data::StoredChange stored = data::require_change(database, exam.row(), change);
  if (stored.kind == data::kUndoKind) {
    throw data::Error::conflict("an undo cannot be undone; make the change again instead");
  }
  if (stored.copied) {
    throw data::Error::conflict("this change was made before the exam was copied, so it cannot be undone in the copy");
  }
  if (stored.undone_at) {
    return {.undone = stored};
  }
  data::refuse_undo_of_older_version(database, exam.row(), change);
  const data::Change undo(database, exam.row(), data::kUndoKind, "Undid: " + stored.summary, exam.now());
  const auto as_it_stood = exam.bank();
  std::vector<std::string> about_domains = restore_bank(exam, change, *as_it_stood);
  std::vector<std::string> notes = take_back_added(exam, change, *as_it_stood);
  std::ranges::move(about_domains, std::back_inserter(notes));
  data::mark_change_undone(database, change, exam.now());
  UndoResult result{
      .changed = true, .undone = data::require_change(database, exam.row(), change), .notes = std::move(notes)};
  transaction.commit();
  return result;
}

}  // namespace ogive::engine
