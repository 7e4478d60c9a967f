#include "ogive/engine/access/forget.hpp"

#include "ogive/data/error.hpp"
#include "ogive/data/store/access/access.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learners/delete_learner.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/maintenance.hpp"

namespace ogive::engine {

Forgotten forget_learner(const Exam& exam, std::string_view learner) {
  data::Database& database = exam.database();
  Forgotten forgotten;
  data::Transaction transaction(database, data::Transaction::write);
  forgotten.rows = data::delete_learner(database, data::require_learner(database, exam.row(), learner).row);
  data::drop_owner_replies(database);  // They are sealed, so there is no telling which of them name this learner.
  data::mark_evidence_changed(database, exam.row(), static_cast<std::size_t>(forgotten.rows["responses"]));
  for (std::string& name : data::exam_names(database)) {
    if (data::find_learner(database, *data::find_exam(database, name), learner)) {
      forgotten.other_exams.push_back(std::move(name));
    }
  }
  transaction.commit();
  try {
    data::compact(database);
  } catch (const data::Error& error) {
    forgotten.compaction_fault = error.what();
  }
  return forgotten;
}

}  // namespace ogive::engine
