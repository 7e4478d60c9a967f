#include "ogive/engine/access/forget.hpp"

#include <algorithm>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/imports/imports.hpp"
#include "ogive/data/store/learners/delete_learner.hpp"
#include "ogive/data/store/learners/learner_search.hpp"
#include "ogive/data/store/learners/merge_learners.hpp"
#include "ogive/data/store/slices/long_work.hpp"
#include "ogive/data/store/slices/scrub.hpp"
#include "ogive/engine/access/identity.hpp"

namespace ogive::engine {
namespace {

std::vector<std::string> other_exams_holding(const Exam& exam, const data::Learner& learner) {
  data::Database& database = exam.database();
  const auto linked = data::load_linked_learners(database, learner.row);
  std::vector<std::string> names = data::exam_names(database);
  std::erase_if(names, [&](const std::string& name) {
    const data::RowId other = data::find_exam(database, name).value_or(0);
    const auto is_there = [other](const auto& seat) { return seat.first == other; };
    return other == exam.row() ||
           (std::ranges::none_of(linked, is_there) && data::find_namesakes(database, other, learner.name).empty() &&
            data::find_namesakes(database, other, learner.shown_name()).empty());
  });
  return names;
}

data::TypedAnswers words_of_their_own(const Exam& exam, std::string_view learner) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  return data::answers_typed_only_by(exam.database(), *exam.bank(), require_unmerged(exam, learner).row);
}

}  // namespace

Forgotten forget_learner(const Exam& exam, std::string_view learner) {
  data::Database& database = exam.database();
  Forgotten forgotten;
  const data::LongWork turn(database);                             // An unfinished import may hold the learner's name.
  static_cast<void>(data::foreign_keys_to(database, "learners"));  // Reads the schema before the lock is taken.
  const data::TypedAnswers typed = words_of_their_own(exam, learner);
  data::Transaction transaction(database, data::Transaction::write);
  const data::Learner erased = require_unmerged(exam, learner);
  forgotten.other_exams = other_exams_holding(exam, erased);
  std::vector<std::string> ids = data::load_former_ids(database, erased.row);
  ids.push_back(erased.name);
  for (const std::string& id : ids) {
    data::erase_from_import_notes(database, exam.row(), data::in_quotes(id));
  }
  forgotten.rows = data::delete_learner(database, erased.row);
  data::delete_marks_of(database, typed);
  data::drop_owner_replies(database);  // They are sealed, so there is no telling which of them name this learner.
  data::mark_evidence_changed(database, exam.row(), static_cast<std::size_t>(forgotten.rows["responses"]));
  transaction.commit();
  try {
    data::scrub(database);
  } catch (const data::Error& error) {
    forgotten.compaction_fault = error.what();
  }
  return forgotten;
}

}  // namespace ogive::engine
