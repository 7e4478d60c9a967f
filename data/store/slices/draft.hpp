#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/slices/long_work.hpp"
#include "ogive/data/store/slices/slices.hpp"

namespace ogive::data {

/// A long write to one exam that is all or nothing, and yet lets others write meanwhile. New items, learners and
/// responses are stored in slices where nobody sees them (schema/4_slices.sql), and one short transaction reveals them
/// all. Any other write on the connection reveals them at once, and the rest is then that one transaction. Between
/// slices the caller holds no lock. Without commit(), all is swept away.
class Draft {
 public:
  /// The bank has changed meanwhile, so the work must be done again.
  struct Overtaken : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "the bank changed during a long write"; }
  };

  /// It holds the write lock until begin(), so that the caller can find or create the exam, and open a Change.
  explicit Draft(Database& database);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// An exam that has just been created is hidden too. The open Change is the draft's: its responses are known by it.
  void begin(RowId exam);
  [[nodiscard]] RowId change() const { return change_; }

  /// Runs `work`, which sees what is hidden and writes only what stays hidden.
  void hide(const std::function<void()>& work);
  // For rows that such work has just added.
  void hide_item(RowId item);
  void hide_learner(RowId learner);

  /// Gives up the lock, before work that needs none.
  void rest();

  /// Those whose responses others have changed since this was last asked. For hidden work.
  [[nodiscard]] std::vector<RowId> take_touched_learners();

  void reveal();
  void commit();

  std::function<void()> on_reveal;  // Stores what could not be hidden. It still sees the draft as one.

 private:
  void hold();
  void take_back_marks_of_change();
  void take_over_from_holder();

  Database& database_;
  LongWork turn_{database_};
  Slices slices_{database_};
  RowId last_exam_ = 0;
  std::string name_;  // Of a new exam.
  RowId exam_ = 0;
  RowId holder_ = 0;  // The hidden exam.
  RowId change_ = 0;
  ExamState before_slice_;
  bool changes_bank_ = false;
  std::int64_t evidence_ = 0;
  bool in_slice_ = false;
  bool revealed_ = false;
  bool committed_ = false;
};

/// The connection's draft, while it is still hidden. Otherwise null.
[[nodiscard]] Draft* hidden_draft(Database& database);

// For code that runs with or without a draft.

/// Runs `work`, hidden if it can be.
void write_hidden(Database& database, const std::function<void()>& work);
/// save_item for an item that the bank lacks, inside write_hidden.
ItemIndex save_new_item(Database& database, Bank& bank, Item item);
void rest_draft(Database& database);
void reveal_draft(Database& database);

}  // namespace ogive::data
