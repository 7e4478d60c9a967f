#include "ogive/data/store/learners/responses.hpp"

#include "ogive/data/store/changes/change.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/guest_mark.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<Response> load_stored_responses(Database& database, const Bank& bank, RowId learner) {
  // Fetching a column costs about as much as finding the row, so the first one also says whether the rest are needed.
  Query query(database,
              "SELECT 4 * item_id + 2 * correct + (coalesce(answer, seconds, answered_at, session_id, part_score, "
              "superseded_outcome) IS NOT NULL), "
              "answer, seconds, answered_at, session_id, part_score, superseded_outcome FROM shown_responses WHERE "
              "learner_id = ? ORDER BY position",
              learner);
  std::vector<Response> history;
  while (query.next()) {
    auto packed = query.get<std::int64_t>(0);
    Response& response = history.emplace_back();
    response.item = bank.index_of(packed / 4);
    response.outcome = right_if((packed & 2) != 0);
    if ((packed & 1) != 0) {
      std::string answer;
      std::optional<int> part_score;
      std::optional<Outcome> superseded;
      query.read(packed, answer, response.seconds, response.time, response.session, part_score, superseded);
      read_stored_answer(bank[response.item], std::move(answer), response.answer, response.typed);
      response.outcome = superseded.value_or(stored_outcome((packed & 2) != 0, part_score));
      response.superseded = superseded.has_value();
    }
  }
  return history;
}

std::int64_t count_stored_responses(Database& database, RowId learner) {
  return select_value<std::int64_t>(database, "SELECT max(position) FROM responses WHERE learner_id = ?", learner)
      .value_or(0);
}

std::int64_t count_shown_responses(Database& database, RowId learner) {
  return select_value<std::int64_t>(database, "SELECT count(*) FROM shown_responses WHERE learner_id = ?", learner)
      .value_or(0);
}

void ResponseWriter::append(RowId learner, std::span<const Response> responses) {
  append_in_bulk(learner, responses);
  end_bulk();
}

void ResponseWriter::append_in_bulk(RowId learner, std::span<const Response> responses) {
  if (!responses.empty() && !is_guest(database_, learner)) {
    first_answers_.count(learner, responses);
    for (const Response& response : responses) {
      if (!response.superseded) {
        marks_.note(response.item, response.answer, response.typed);
      }
    }
    mark_evidence_changed(database_, bank_.exam(), responses.size());
  }
  append_uncounted(learner, responses);
}

void ResponseWriter::append_uncounted(RowId learner, std::span<const Response> responses) {
  std::int64_t position = count_stored_responses(database_, learner);
  Query append(database_,
               "INSERT INTO responses (learner_id, position, item_id, correct, answer, seconds, answered_at, "
               "session_id, part_score, change_id, superseded_outcome, version) "
               "VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, nullif(?, 0), ?, "
               "coalesce(nullif(?, 0), (SELECT version FROM items WHERE id = ?3)))");
  const RowId change = open_change(database_);
  for (const Response& response : responses) {
    const bool has_answer = !response.answer.empty() || !response.typed.empty();
    append.bind(learner, ++position, bank_.row_of(response.item), response.outcome == Outcome::right,
                has_answer ? std::optional(stored_answer(response.answer, response.typed)) : std::nullopt,
                response.seconds, response.time, response.session, stored_part_score(response.outcome), change,
                response.superseded ? std::optional(response.outcome) : std::nullopt, response.version);
    append.run();
  }
}

void ResponseWriter::complete(RowId learner, std::span<const std::pair<std::size_t, Response>> answers) {
  if (answers.empty()) {
    return;
  }
  std::vector<std::pair<std::int64_t, RowId>> stored;
  for (Query query(database_, "SELECT position, item_id FROM shown_responses WHERE learner_id = ? ORDER BY 1", learner);
       query.next();) {
    stored.emplace_back(query.get<std::int64_t>(0), query.get<RowId>(1));
  }
  count_first_answers_of(database_, learner, -1);
  for (const auto& [place, given] : answers) {
    const auto [position, item] = stored.at(place);
    keep_answer(database_, learner, place);
    execute(database_,
            "UPDATE responses SET answer = ? WHERE learner_id = ? AND position = ? AND answer IS NULL AND "
            "superseded_outcome IS NULL",
            stored_answer(given.answer, given.typed), learner, position);
    marks_.note(bank_.index_of(item), given.answer, given.typed);
  }
  count_first_answers_of(database_, learner, 1);
  mark_evidence_changed(database_, bank_.exam(), answers.size());
}

}  // namespace ogive::data
