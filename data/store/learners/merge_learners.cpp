#include "ogive/data/store/learners/merge_learners.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include <fmt/core.h>

#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/foreign_keys.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

/// Each joins the row of ?1 to that of ?2 where both have one, or removes what must not pass to ?2.
constexpr std::array kJoinsBeforeMerge{
    "UPDATE notes SET bookmarked = max(notes.bookmarked, other.bookmarked), "
    "note = iif(other.note IN ('', notes.note), notes.note, ltrim(notes.note || char(10) || other.note, char(10))) "
    "FROM notes AS other WHERE other.learner_id = ?1 AND notes.learner_id = ?2 AND other.item_id = notes.item_id",

    // A report is about the key that its learner saw, so the later one's key stands.
    "UPDATE item_reports SET key = iif(other.reported_at > item_reports.reported_at, other.key, item_reports.key), "
    "reported_at = max(other.reported_at, item_reports.reported_at), comment = iif(other.comment IN "
    "('', item_reports.comment), item_reports.comment, ltrim(item_reports.comment || char(10) || other.comment, "
    "char(10))) FROM item_reports AS other "
    "WHERE other.learner_id = ?1 AND item_reports.learner_id = ?2 AND other.item_id = item_reports.item_id",

    "UPDATE study_plans SET exam_date = coalesce(study_plans.exam_date, other.exam_date), "
    "minutes = coalesce(study_plans.minutes, other.minutes), "
    "time_zone = coalesce(nullif(study_plans.time_zone, ''), other.time_zone) "
    "FROM study_plans AS other WHERE other.learner_id = ?1 AND study_plans.learner_id = ?2",

    "UPDATE sessions SET request_key = NULL WHERE learner_id = ?1 AND request_key IN "
    "(SELECT request_key FROM sessions WHERE learner_id = ?2)",

    // Nobody sits the exam twice in a day. The owner's word outranks the learner's own.
    "DELETE FROM outcomes WHERE learner_id IN (?1, ?2) AND EXISTS (SELECT 1 FROM outcomes AS other "
    "WHERE other.learner_id = ?1 + ?2 - outcomes.learner_id AND other.taken_at / 86400 IS outcomes.taken_at / 86400 "
    "AND iif(other.self_reported = outcomes.self_reported, other.passed = outcomes.passed AND other.learner_id = ?2, "
    "outcomes.self_reported))"};

/// Their rows say how a learner came to be, which is not true of the other.
constexpr std::array<std::string_view, 3> kTablesNotMerged{"guests", "imported_learners", "learner_words"};

struct StoredPlace {
  RowId learner = 0;
  std::int64_t position = 0;
  Time time = 0;
};

/// A response without a time stays behind the one that it followed.
std::vector<StoredPlace> places_in_time_order(Database& database, RowId from, RowId into) {
  std::vector<StoredPlace> places;
  for (const RowId learner : {into, from}) {
    Time time = std::numeric_limits<Time>::min();
    for (Query query(database, "SELECT position, answered_at FROM responses WHERE learner_id = ? ORDER BY 1", learner);
         query.next();) {
      time = query.get<std::optional<Time>>(1).value_or(time);
      places.push_back({.learner = learner, .position = query.get<std::int64_t>(0), .time = time});
    }
  }
  std::ranges::stable_sort(places, {}, &StoredPlace::time);
  return places;
}

/// A real result without a date is placed in its learner's history by the number of responses before it.
void place_outcomes_anew(Database& database, const std::vector<StoredPlace>& places, RowId learner) {
  std::vector<std::pair<RowId, std::int64_t>> outcomes;
  for (Query query(database, "SELECT id, responses_before FROM outcomes WHERE learner_id = ? AND responses_before > 0",
                   learner);
       query.next();) {
    outcomes.emplace_back(query.get<RowId>(0), query.get<std::int64_t>(1));
  }
  for (const auto& outcome : outcomes) {
    const auto last = std::find_if(places.rbegin(), places.rend(), [&](const StoredPlace& place) {
      return place.learner == learner && place.position <= outcome.second;
    });
    execute(database, "UPDATE outcomes SET responses_before = ? WHERE id = ?", places.rend() - last, outcome.first);
  }
}

void interleave_responses(Database& database, RowId from, RowId into) {
  const std::vector<StoredPlace> places = places_in_time_order(database, from, into);
  place_outcomes_anew(database, places, from);
  place_outcomes_anew(database, places, into);
  // By way of negative positions, since the new one may still be taken.
  Query move(database, "UPDATE responses SET learner_id = ?, position = -? WHERE learner_id = ? AND position = ?");
  for (std::int64_t position = 0; const StoredPlace& place : places) {
    if (++position != place.position || place.learner != into) {
      move.bind(into, position, place.learner, place.position);
      move.run();
    }
  }
  execute(database, "UPDATE responses SET position = -position WHERE learner_id = ? AND position < 0", into);
}

}  // namespace

MovedRows merge_learners(Database& database, const Bank& bank, const Learner& from, const Learner& into) {
  if (from.guest) {
    MarkWriter marks(database, bank);
    for (const Response& response : load_stored_responses(database, bank, from.row)) {
      marks.note(response.item, response.answer, response.typed);
    }
  }
  count_first_answers_of(database, from.row, -1);
  count_first_answers_of(database, into.row, -1);
  MovedRows moved{.responses = count_shown_responses(database, from.row)};
  interleave_responses(database, from.row, into.row);
  count_first_answers_of(database, into.row, 1);
  mark_evidence_changed(database, bank.exam(), static_cast<std::size_t>(moved.responses));

  for (const std::string_view sql : kJoinsBeforeMerge) {
    execute(database, sql, from.row, into.row);
  }
  for (const ForeignKey& key : foreign_keys_to(database, "learners")) {
    if (std::ranges::count(kTablesNotMerged, key.table) == 0) {
      const int rows =
          execute(database, fmt::format(R"(UPDATE OR IGNORE "{0}" SET {1} = ? WHERE {1} = ?)", key.table, key.columns),
                  into.row, from.row);
      moved.sessions += key.table == "sessions" ? rows : 0;
    }
  }
  delete_with_dependents(database, "learners", from.row);
  execute(database, "INSERT INTO learner_aliases (exam_id, name, name_key, learner_id) VALUES (?, ?, ?, ?)",
          bank.exam(), from.name, key_of_name(from.name), into.row);
  if (into.group.empty() && !from.group.empty()) {
    ensure_learner(database, bank.exam(), into.name, from.group);
  }
  return moved;
}

std::vector<std::string> load_former_ids(Database& database, RowId learner) {
  std::vector<std::string> ids;
  for (Query query(database, "SELECT name FROM learner_aliases WHERE learner_id = ?", learner); query.next();) {
    query.read(ids.emplace_back());
  }
  return ids;
}

}  // namespace ogive::data
