#include "ogive/engine/changes/undo.hpp"

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/restore.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/upkeep/exam_versions.hpp"
#include "ogive/engine/changes/restore_items.hpp"
#include "ogive/engine/changes/take_back.hpp"

namespace ogive::engine {
namespace {

void restore_bank(const Exam& exam, data::RowId change) {
  data::Bank bank = *exam.bank();
  restore_items(exam.database(), bank, change);
  data::restore_kept_values(exam.database(), bank, change);
}

}  // namespace

UndoResult undo_change(const Exam& exam, data::RowId change) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const data::StoredChange stored = data::require_change(database, exam.row(), change);
  if (stored.kind == data::kUndoKind) {
    throw data::Error::conflict("an undo cannot be undone; make the change again instead");
  }
  if (stored.undone_at) {
    return {.undone = stored};
  }
  data::refuse_undo_of_older_version(database, exam.row(), change);
  const data::Change undo(database, exam.row(), data::kUndoKind, "Undid: " + stored.summary, exam.now());
  const auto as_it_stood = exam.bank();
  restore_bank(exam, change);
  std::vector<std::string> notes = take_back_added(exam, change, *as_it_stood);
  data::mark_change_undone(database, change, exam.now());
  UndoResult result{
      .changed = true, .undone = data::require_change(database, exam.row(), change), .notes = std::move(notes)};
  transaction.commit();
  return result;
}

}  // namespace ogive::engine
