#include "ogive/engine/changes/take_back.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/bank/origins.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/changes/records.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/imports/added_items.hpp"
#include "ogive/data/store/imports/imported_responses.hpp"
#include "ogive/data/store/imports/imported_rows.hpp"
#include "ogive/data/store/imports/imports.hpp"
#include "ogive/data/store/imports/vote_sources.hpp"

namespace ogive::engine {
namespace {

class TakeBack {
 public:
  TakeBack(const Exam& exam, data::RowId change, const data::Bank& as_it_stood)
      : exam_(exam), change_(change), as_it_stood_(as_it_stood) {}

  std::vector<std::string> run() {
    const std::optional<data::PastImport> import = data::find_import(database_, exam_.row(), change_);
    if (import) {
      tell_what_is_restored(*import);
      remove_evidence();
      restore_calibration(*import);
    }
    remove_items();
    if (import) {
      tell_what_rests_on(*import);
    }
    return std::move(notes_);
  }

 private:
  /// Nothing is said of a count of 0.
  void tell(std::string_view opening, std::size_t count, std::string_view noun, std::string_view ending = {}) {
    if (count > 0) {
      notes_.push_back(fmt::format("{} {}{}.", opening, data::count_of(count, noun), ending));
    }
  }

  void tell_what_is_restored(const data::PastImport& import) {
    tell("Undoes its changes to", data::items_altered_by(database_, change_).size(), "question");
    tell("Undoes its changes to the votes on", data::load_change_records(database_, change_, "votes").size(),
         "question");
    tell("Undoes its changes to", import.kind == "responses" ? import.updated : 0, "answer");
    if (!data::load_change_records(database_, change_, "blueprint").empty()) {
      notes_.emplace_back("Puts the blueprint back as it was.");
    }
  }

  void remove_evidence() {
    const std::size_t outcomes = data::take_back_outcomes(database_, change_);
    data::mark_evidence_changed(database_, exam_.row(), outcomes);
    tell("Takes back", outcomes, "real exam result");
    tell("Removes", static_cast<std::size_t>(data::remove_responses_of(database_, *exam_.bank(), change_)), "answer");
    tell("Removes", data::take_back_forecasts(database_, exam_.row(), change_), "readiness estimate");
    tell("Restores the group of", data::take_back_groups(database_, change_), "learner");
    const data::LearnersTakenBack learners = data::take_back_learners(database_, exam_.row(), change_);
    tell("Removes", learners.removed, "learner");
    tell("Keeps", learners.kept, "learner", " that it added, for the sake of their other answers, results or links");
    if (learners.removed > 0) {
      data::mark_bank_changed(database_, exam_.row());  // New learners may get their rows, which caches go by.
    }
  }

  void restore_calibration(const data::PastImport& import) {
    if (import.kind != "parameters" || exam_.active_calibration().value_or(-1) != import.last_calibration ||
        import.calibration_before.value_or(0) == import.last_calibration) {
      return;
    }
    if (!data::reactivate_calibration_before(database_, exam_.row(), import)) {
      notes_.push_back(fmt::format(
          "Calibration {}, which it made, stays in use: a learner is in the middle of a session, and there is no "
          "earlier one. Calibrate to replace it.",
          import.last_calibration));
    } else if (import.calibration_before) {
      notes_.push_back(fmt::format("Puts calibration {} back in use.", *import.calibration_before));
    } else {
      notes_.emplace_back("Leaves the exam without a calibration, so calibrate before learners go on.");
    }
  }

  void remove_items() {
    const std::vector<data::RowId> added = data::items_added_by(database_, change_);
    std::vector<data::RowId> left_over = data::items_left_by_undone_changes(database_, exam_.row());
    std::erase_if(left_over, [&](data::RowId row) { return !as_it_stood_[as_it_stood_.index_of(row)].is_bare(); });
    if (added.empty() && left_over.empty()) {
      return;
    }
    data::Bank bank = *exam_.bank();
    const std::vector<bool> in_use = data::find_items_in_use(database_, bank, change_);
    std::vector<data::ItemIndex> going;
    std::vector<data::ItemIndex> retiring;
    std::size_t staying = 0;
    for (const data::RowId row : added) {
      const data::ItemIndex item = bank.index_of(row);
      if (!in_use[item]) {
        going.push_back(item);
      } else if (was_added_bare(bank, item)) {  // It is now what holds another file's answers or text.
        ++staying;
      } else {
        retiring.push_back(item);
      }
    }
    if (!left_over.empty()) {
      const std::vector<bool> ever_used = data::find_items_in_use(database_, bank, 0);
      for (const data::RowId row : left_over) {
        if (!ever_used[bank.index_of(row)]) {
          going.push_back(bank.index_of(row));
        }
      }
    }
    tell("Removes", going.size(), "question");
    tell("Keeps", staying, "question", " that it knew only by id, for the sake of what else has been stored there");
    retire(bank, retiring);
    data::delete_items(database_, bank, going);
  }

  [[nodiscard]] bool was_added_bare(const data::Bank& bank, data::ItemIndex item) const {
    return data::load_versions(database_, bank, item).front().item.is_bare();
  }

  void retire(data::Bank& bank, const std::vector<data::ItemIndex>& items) {
    constexpr std::size_t kNamed = 5;
    std::vector<std::optional<data::ItemOrigin>> origins = data::load_origins(database_, bank);
    std::vector<std::string> names;
    for (const data::ItemIndex index : items) {
      data::Item item = bank[index];
      if (names.size() < kNamed) {
        names.push_back(data::in_quotes(item.id));
      }
      if (const auto passage = as_it_stood_.passages.find(item.passage);
          passage != as_it_stood_.passages.end() && !bank.passages.contains(item.passage)) {
        data::save_passage(database_, bank, passage->second);  // Reviews still show the question.
      }
      for (const std::string& source : data::vote_sources_of(database_, bank.row_of(index))) {
        if (!data::later_change_to(database_, change_, "votes", bank.row_of(index), boost::to_lower_copy(source))) {
          data::save_tally(database_, bank, index, source, {});
        }
      }
      if (std::optional<data::ItemOrigin>& origin = origins[index]; origin && !item.is_retired()) {
        origin->status = data::name_of(data::ItemStatus::retired);  // So that importing the file again restores it.
        data::save_origin(database_, bank, index, *origin);
      }
      item.status = data::ItemStatus::retired;
      data::save_item(database_, bank, std::move(item));
    }
    tell("Retires", items.size(), "question",
         fmt::format(" ({}{}) that cannot be removed, because answers, a form or a later change would be lost. A "
                     "retired question is never asked again, and keeps its answers",
                     data::join(names, ", "), items.size() > kNamed ? ", ..." : ""));
  }

  void tell_what_rests_on(const data::PastImport& import) {
    if (const std::vector<data::RowId> later = data::later_overlapping_imports(database_, exam_.row(), import);
        !later.empty() && import.kind != "blueprint") {
      notes_.push_back(fmt::format(
          "A later import (number {}) found some of its rows already stored. Any that came from this one go too, so "
          "import that file again to have them back.",
          fmt::join(later, ", ")));
    }
    const bool is_evidence = import.kind != "blueprint" && import.kind != "attributes" && import.kind != "readiness";
    if (const int active = exam_.active_calibration().value_or(0); is_evidence && active > import.last_calibration) {
      notes_.push_back(fmt::format(
          "Calibration {}, which is in use, was made after this import and still rests on it. Calibrate again, so that "
          "exams and chances of passing no longer do.",
          active));
    }
  }

  const Exam& exam_;
  data::Database& database_ = exam_.database();
  data::RowId change_;
  const data::Bank& as_it_stood_;
  std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> take_back_added(const Exam& exam, data::RowId change, const data::Bank& as_it_stood) {
  return TakeBack(exam, change, as_it_stood).run();
}

}  // namespace ogive::engine
