#include "ogive/engine/access/identity.hpp"

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/input/problems.hpp"
#include "ogive/data/limits.hpp"
#include "ogive/data/secrets.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/merge_learners.hpp"
#include "ogive/data/store/sessions/sessions.hpp"
#include "ogive/engine/access/names.hpp"
#include "ogive/engine/readiness/readiness.hpp"
#include "ogive/engine/session/session_event.hpp"

namespace ogive::engine {
namespace {

std::string unused_learner_id(const Exam& exam, const std::string& name) {
  constexpr std::size_t kSuffixBytes = 7;
  const std::string stem = name.size() + kSuffixBytes <= data::limits::kIdBytes ? name : "learner";
  std::string id = name;
  while (data::find_learner(exam.database(), exam.row(), id)) {
    id = fmt::format("{}-{}", stem, data::random_hex(3));
  }
  return id;
}

}  // namespace

data::Learner add_learner(const Exam& exam, std::string_view name, std::string_view group,
                          const std::optional<std::string>& id) {
  const std::string shown = checked_name("a learner", checked_label("a learner", name));
  data::Transaction transaction(exam.database(), data::Transaction::write);
  if (id && data::find_learner(exam.database(), exam.row(), checked_learner(exam, *id))) {
    throw data::Error::conflict(fmt::format("another learner has the id {}", data::in_quotes(*id)));
  }
  data::Learner learner = data::ensure_learner(exam.database(), exam.row(), id ? *id : unused_learner_id(exam, shown),
                                               checked_label("a group", group));
  if (learner.name != shown) {
    learner.display_name = shown;
    data::update_learner(exam.database(), exam.row(), learner);
  }
  transaction.commit();
  return learner;
}

data::Learner change_learner(const Exam& exam, std::string_view learner, const LearnerDetails& details) {
  data::Transaction transaction(exam.database(), data::Transaction::write);
  data::Learner changed = data::require_learner(exam.database(), exam.row(), learner);
  require_account(changed);
  if (details.name) {
    changed.display_name = checked_label("a learner", *details.name);
  }
  if (details.group) {
    changed.group = checked_label("a group", *details.group);
  }
  data::update_learner(exam.database(), exam.row(), changed);
  transaction.commit();
  return changed;
}

Merged merge_learner(const Exam& exam, std::string_view learner, std::string_view into) {
  data::Database& database = exam.database();
  data::Transaction transaction(database, data::Transaction::write);
  const data::Learner kept = data::require_learner(database, exam.row(), into);
  require_account(kept);
  if (kept.name == learner) {
    throw data::Error::invalid(
        fmt::format("{} and {} are one learner already", data::in_quotes(learner), data::in_quotes(into)));
  }
  if (data::require_learner(database, exam.row(), learner).row == kept.row) {
    return {.learner = kept, .former_id = std::string(learner), .already_merged = true};
  }
  const data::Learner leaving = require_unmerged(exam, learner);
  const std::vector<data::RowId> untold =
      leaving.guest ? data::sessions_of(database, leaving.row) : std::vector<data::RowId>();
  const data::MovedRows moved = data::merge_learners(database, *exam.bank(), leaving, kept);
  tell_feed_of_past_sessions(exam, untold);
  if (moved.responses > 0 && exam.active_calibration()) {
    record_readiness(exam, kept.name);  // Or the latest forecast would rest on a part of their answers.
  }
  Merged merged{.learner = data::load_learner(database, kept.row),
                .former_id = leaving.name,
                .responses = moved.responses,
                .sessions = moved.sessions};
  transaction.commit();
  return merged;
}

void require_account(const data::Learner& learner) {
  if (learner.guest) {
    throw data::Error::conflict(
        fmt::format("{} is a guest; merge them into an account first", data::in_quotes(learner.name)));
  }
}

data::Learner require_unmerged(const Exam& exam, std::string_view learner) {
  data::Learner found = data::require_learner(exam.database(), exam.row(), learner);
  if (data::key_of_name(found.name) != data::key_of_name(learner)) {
    throw data::Error::conflict(
        fmt::format("{} has been merged into {}", data::in_quotes(learner), data::in_quotes(found.name)));
  }
  return found;
}

}  // namespace ogive::engine
