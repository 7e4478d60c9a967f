#include "ogive/data/store/learners/responses.hpp"

#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<Response> load_stored_responses(Database& database, const Bank& bank, RowId learner) {
  // Fetching a column costs about as much as finding the row, so the first one also says whether the rest are needed.
  Query query(database,
              "SELECT 4 * item_id + 2 * correct + (coalesce(answer, seconds, answered_at, session_id) IS NOT NULL), "
              "answer, seconds, answered_at, session_id FROM responses WHERE learner_id = ? ORDER BY position",
              learner);
  std::vector<Response> history;
  while (query.next()) {
    auto packed = query.get<std::int64_t>(0);
    Response& response = history.emplace_back();
    response.item = bank.index_of(packed / 4);
    response.outcome = right_if((packed & 2) != 0);
    if ((packed & 1) != 0) {
      query.read(packed, response.answer, response.seconds, response.time, response.session);
    }
  }
  return history;
}

std::int64_t count_stored_responses(Database& database, RowId learner) {
  return select_value<std::int64_t>(database, "SELECT max(position) FROM responses WHERE learner_id = ?", learner)
      .value_or(0);
}

void ResponseWriter::append(RowId learner, std::span<const Response> responses) {
  std::int64_t position = count_stored_responses(database_, learner);
  Query append(database_,
               "INSERT INTO responses (learner_id, position, item_id, correct, answer, seconds, answered_at, "
               "session_id) VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0))");
  for (const Response& response : responses) {
    append.bind(learner, ++position, bank_.row_of(response.item), response.outcome,
                response.answer.empty() ? std::nullopt : std::optional(response.answer), response.seconds,
                response.time, response.session);
    append.run();
    marks_.note(response.item, response.answer);
  }
  if (!responses.empty()) {
    mark_evidence_changed(database_, bank_.exam(), responses.size());
  }
}

void ResponseWriter::complete(RowId learner, std::span<const std::pair<std::size_t, Choice>> answers) {
  if (answers.empty()) {
    return;
  }
  std::vector<std::pair<std::int64_t, RowId>> stored;
  for (Query query(database_, "SELECT position, item_id FROM responses WHERE learner_id = ? ORDER BY 1", learner);
       query.next();) {
    stored.emplace_back(query.get<std::int64_t>(0), query.get<RowId>(1));
  }
  for (const auto& [place, answer] : answers) {
    const auto [position, item] = stored.at(place);
    execute(database_, "UPDATE responses SET answer = ? WHERE learner_id = ? AND position = ? AND answer IS NULL",
            answer, learner, position);
    marks_.note(bank_.index_of(item), answer);
  }
  mark_evidence_changed(database_, bank_.exam(), answers.size());
}

std::vector<std::int64_t> count_responses(Database& database, const Bank& bank) {
  std::vector<std::int64_t> counts(bank.size());
  Query query(database, "SELECT item_id FROM responses WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ?)",
              bank.exam());
  while (query.next()) {
    ++counts[bank.index_of(query.get<RowId>(0))];
  }
  return counts;
}

}  // namespace ogive::data
