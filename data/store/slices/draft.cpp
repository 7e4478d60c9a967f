#include "ogive/data/store/slices/draft.hpp"

#include <utility>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/slices/sweep.hpp"

namespace ogive::data {
namespace {

/// While it lives, a write does not reveal the draft.
class OwnWrites {
 public:
  explicit OwnWrites(Database& database)
      : connection_(database.connection()), before_write_(std::exchange(connection_.before_write, nullptr)) {}
  OwnWrites(const OwnWrites&) = delete;
  OwnWrites& operator=(const OwnWrites&) = delete;
  ~OwnWrites() { connection_.before_write = connection_.draft != nullptr ? before_write_ : nullptr; }

 private:
  Connection& connection_;
  void (*before_write_)(Database&);
};

}  // namespace

Draft::Draft(Database& database) : database_(database) {
  slices_.hold();
  in_slice_ = true;
  last_exam_ = select_value<RowId>(database, "SELECT max(id) FROM exams").value_or(0);
}

Draft::~Draft() {
  database_.connection().draft = nullptr;
  database_.connection().before_write = nullptr;
  if (!committed_) {
    slices_.roll_back();
    try {
      sweep_draft(database_);
    } catch (const std::exception&) {
      return;  // It stays hidden, and the next long work sweeps it.
    }
  }
}

void Draft::begin(RowId exam) {
  exam_ = exam;
  before_slice_ = load_exam_state(database_, exam);
  if (exam > last_exam_) {
    holder_ = exam;
    name_ = select_value<std::string>(database_, "SELECT name FROM exams WHERE id = ?", exam).value();
    execute(database_, "UPDATE exams SET name = ? WHERE id = ?", kHiddenExamName, exam);
  } else {
    holder_ = create_exam(database_, kHiddenExamName);
  }
  change_ = open_change(database_);
  execute(database_, "UPDATE changes SET exam_id = ? WHERE id = ?", holder_, change_);
  execute(database_, "INSERT INTO drafts (change, exam, holder, hidden) VALUES (?, ?, ?, 0)", change_, exam_, holder_);
  database_.connection().draft = this;
  database_.connection().before_write = reveal_draft;
  rest();
}

void Draft::hold() {
  if (in_slice_) {
    return;
  }
  if (database_.connection().transaction_depth > 0) {
    throw Overtaken();  // The caller's snapshot may be out of date.
  }
  slices_.hold();
  in_slice_ = true;
  const ExamState state = load_exam_state(database_, exam_);
  if (state.bank_revision != before_slice_.bank_revision) {
    throw Overtaken();
  }
  before_slice_ = state;
  execute(database_, "UPDATE drafts SET hidden = 0");
}

/// Otherwise each slice would make everybody load the bank again, and the server recalibrate.
void Draft::take_back_marks_of_change() {
  const ExamState state = load_exam_state(database_, exam_);
  changes_bank_ = changes_bank_ || state.bank_revision != before_slice_.bank_revision;
  evidence_ += state.evidence_revision - before_slice_.evidence_revision;
  execute(database_, "UPDATE exams SET bank_revision = ?, evidence_revision = ? WHERE id = ?",
          before_slice_.bank_revision, before_slice_.evidence_revision, exam_);
}

void Draft::hide(const std::function<void()>& work) {
  {
    const OwnWrites own(database_);
    hold();
    work();
  }
  if (slices_.is_due()) {
    rest();
  }
}

void Draft::hide_item(RowId item) {
  if (holder_ != exam_) {
    execute(database_, "UPDATE items SET exam_id = ? WHERE id = ?", holder_, item);
    execute(database_, "UPDATE exam_totals SET items = items + iif(exam_id = ?1, 1, -1) WHERE exam_id IN (?1, ?2)",
            holder_, exam_);
  }
}

void Draft::hide_learner(RowId learner) {
  execute(database_, "UPDATE learners SET draft = ? WHERE id = ?", change_, learner);
}

void Draft::rest() {
  if (in_slice_ && !revealed_) {
    const OwnWrites own(database_);
    take_back_marks_of_change();
    execute(database_, "UPDATE drafts SET hidden = 1");
    slices_.release();
    in_slice_ = false;
  }
}

std::vector<RowId> Draft::take_touched_learners() {
  std::vector<RowId> learners = select_rows(database_, "SELECT id FROM draft_touches");
  execute(database_, "DELETE FROM draft_touches");
  return learners;
}

void Draft::take_over_from_holder() {
  execute(database_, "UPDATE items SET exam_id = ? WHERE exam_id = ?", exam_, holder_);
  execute(database_, "UPDATE OR REPLACE exam_pictures SET exam_id = ? WHERE exam_id = ?", exam_, holder_);
  execute(database_,
          "UPDATE exam_totals SET (items, items_with_votes, votes) = (SELECT exam_totals.items + held.items, "
          "exam_totals.items_with_votes + held.items_with_votes, exam_totals.votes + held.votes "
          "FROM exam_totals AS held WHERE held.exam_id = ?2) WHERE exam_id = ?1",
          exam_, holder_);
  execute(database_, "UPDATE changes SET exam_id = ? WHERE id = ?", exam_, change_);
  execute(database_, "DELETE FROM exams WHERE id = ?", holder_);
}

void Draft::reveal() {
  if (revealed_) {
    return;
  }
  const OwnWrites own(database_);
  hold();
  revealed_ = true;
  database_.connection().draft = nullptr;
  if (exam_ == holder_) {
    if (find_exam(database_, name_)) {
      throw Overtaken();
    }
    execute(database_, "UPDATE exams SET name = ? WHERE id = ?", name_, exam_);
  } else {
    take_over_from_holder();
  }
  if (on_reveal) {
    on_reveal();
  }
  execute(database_, "DELETE FROM drafts");
  mark_evidence_changed(database_, exam_, static_cast<std::size_t>(evidence_));
  if (changes_bank_) {
    mark_bank_changed(database_, exam_);
  }
}

void Draft::commit() {
  reveal();
  slices_.release();
  committed_ = true;
}

Draft* hidden_draft(Database& database) { return database.connection().draft; }

void write_hidden(Database& database, const std::function<void()>& work) {
  Draft* const draft = hidden_draft(database);
  draft != nullptr ? draft->hide(work) : work();
}

ItemIndex save_new_item(Database& database, Bank& bank, Item item) {
  const ItemIndex index = save_item(database, bank, std::move(item));
  if (Draft* const draft = hidden_draft(database)) {
    draft->hide_item(bank.row_of(index));
  }
  return index;
}

void rest_draft(Database& database) {
  if (Draft* const draft = hidden_draft(database)) {
    draft->rest();
  }
}

void reveal_draft(Database& database) {
  if (Draft* const draft = hidden_draft(database)) {
    draft->reveal();
  }
}

}  // namespace ogive::data
