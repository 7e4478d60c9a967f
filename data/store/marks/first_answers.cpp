#include "ogive/data/store/marks/first_answers.hpp"

#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/draft_touches.hpp"
#include "ogive/data/store/guest_mark.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// The stored answer, and whether it was marked right.
using FirstAnswer = std::pair<std::string, bool>;

std::optional<FirstAnswer> find_first_answer(Database& database, RowId learner, RowId item) {
  // The view would test each of the learner's rows before it looks at the item, which takes three times as long.
  Query query(database,
              "SELECT shown.answer, shown.correct FROM responses CROSS JOIN shown_responses AS shown "
              "USING (learner_id, position) WHERE learner_id = ? AND responses.item_id = ? "
              "AND shown.superseded_outcome IS NULL ORDER BY position",
              learner, item);
  return query.next() ? std::optional(FirstAnswer(query.get<std::string>(0), query.get<bool>(1))) : std::nullopt;
}

}  // namespace

void FirstAnswerCounter::count(RowId learner, std::span<const Response> responses) {
  if (responses.empty()) {
    return;
  }
  tell_draft_of(database_, learner);
  std::vector<bool> met(bank_.size());
  if (responses.size() == 1) {
    const ItemIndex item = responses.front().item;
    met[item] = find_first_answer(database_, learner, bank_.row_of(item)).has_value();
  } else {
    for (const RowId item : select_rows(
             database_, "SELECT item_id FROM shown_responses WHERE learner_id = ? AND superseded_outcome IS NULL",
             learner)) {
      met[bank_.index_of(item)] = true;
    }
  }
  for (const Response& response : responses) {
    ResponseCount& added = pending_responses_[response.item];
    ++added.responses;
    added.superseded += response.superseded ? 1 : 0;
    if (!met[response.item] && !response.superseded) {
      met[response.item] = true;
      Marks& marks = pending_[response.item][stored_answer(response.answer, response.typed)];
      ++(response.outcome == Outcome::right ? marks.right : marks.wrong);
    }
  }
}

void FirstAnswerCounter::add(ItemIndex item, const std::string& answer, bool right, std::int64_t firsts,
                             std::int64_t responses) {
  Marks& marks = pending_[item][answer];
  (right ? marks.right : marks.wrong) += firsts;
  pending_responses_[item].responses += responses;
}

void FirstAnswerCounter::store() {
  Query upsert(database_,
               "INSERT INTO first_answers (item_id, answer, correct, learners) VALUES (?, ?, ?, ?) "
               "ON CONFLICT DO UPDATE SET learners = learners + excluded.learners");
  for (const auto& [item, answers] : pending_) {
    for (const auto& [answer, marks] : answers) {
      for (const bool right : {false, true}) {
        if (const std::int64_t learners = right ? marks.right : marks.wrong; learners != 0) {
          upsert.bind(bank_.row_of(item), answer, right, learners);
          upsert.run();
          if (learners < 0) {
            execute(database_, "DELETE FROM first_answers WHERE item_id = ? AND learners = 0", bank_.row_of(item));
          }
        }
      }
    }
  }
  pending_.clear();
  for (const auto& [item, added] : pending_responses_) {
    add_response_count(database_, bank_.row_of(item), added);
  }
  pending_responses_.clear();
}

void count_first_answers_of(Database& database, RowId learner, int times) {
  if (is_guest(database, learner)) {
    return;
  }
  tell_draft_of(database, learner);
  count_responses_of(database, learner, times);
  execute(database,
          "INSERT INTO first_answers (item_id, answer, correct, learners) "
          "SELECT item_id, coalesce(answer, ''), correct, ?2 FROM "
          "(SELECT item_id, answer, correct, min(position) FROM shown_responses WHERE learner_id = ?1 AND "
          "superseded_outcome "
          "IS NULL GROUP BY item_id) "
          "WHERE true ON CONFLICT DO UPDATE SET learners = learners + excluded.learners",
          learner, times);
  // What a forgotten learner alone typed must not stay behind.
  execute(database,
          "DELETE FROM first_answers WHERE learners = 0 AND (item_id, answer) IN "
          "(SELECT item_id, coalesce(answer, '') FROM shown_responses WHERE learner_id = ?)",
          learner);
}

void recount_first_answers(Database& database, const Bank& bank, std::span<const ItemIndex> items) {
  recount_responses(database, bank.exam(), vector_of(items, [&](ItemIndex item) { return bank.row_of(item); }));
  const std::vector<double> rows = row_list(bank, items);
  execute(database, "DELETE FROM first_answers WHERE item_id IN (SELECT value FROM json_each(?))", rows);
  execute(database,
          "INSERT INTO first_answers (item_id, answer, correct, learners) "
          "SELECT item_id, coalesce(answer, ''), correct, count(*) FROM (SELECT item_id, answer, correct, "
          "min(position) FROM shown_responses WHERE learner_id IN (SELECT id FROM learners WHERE exam_id = ? AND NOT "
          "guest) "
          "AND item_id IN (SELECT value FROM json_each(?)) AND superseded_outcome IS NULL GROUP BY learner_id, "
          "item_id) GROUP BY 1, 2, 3",
          bank.exam(), rows);
}

FirstAnswers load_first_answers(Database& database, const Bank& bank, ItemIndex item, RowId but_learner) {
  const std::optional<FirstAnswer> left_out =
      is_guest(database, but_learner) ? std::nullopt : find_first_answer(database, but_learner, bank.row_of(item));
  Query query(database,
              "SELECT answer, correct, learners, coalesce(outcome = 1, correct) FROM first_answers "
              "LEFT JOIN marks USING (item_id, answer) WHERE item_id = ?",
              bank.row_of(item));
  FirstAnswers first;
  while (query.next()) {
    FirstAnswer given;
    std::int64_t learners = 0;
    bool right = false;
    query.read(given.first, given.second, learners, right);
    learners -= given == left_out ? 1 : 0;
    if (learners > 0) {
      first.learners += learners;
      first.right += right ? learners : 0;
      if (const Choice choice = bank[item].options.empty() ? Choice() : query.get<Choice>(0); !choice.empty()) {
        first.choices.add(choice, learners);
      }
    }
  }
  return first;
}

Tally load_all_votes(Database& database, const Bank& bank, ItemIndex item) {
  Tally tally;
  for (Query query(database, "SELECT answer, votes FROM votes WHERE item_id = ?", bank.row_of(item)); query.next();) {
    tally.add(query.get<Choice>(0), query.get<std::int64_t>(1));
  }
  return tally;
}

}  // namespace ogive::data
