#include "ogive/data/store/bank/relabel.hpp"

#include <tuple>

#include "ogive/data/records/marking.hpp"
#include "ogive/data/store/bank/votes.hpp"
#include "ogive/data/store/changes/kept_answers.hpp"
#include "ogive/data/store/marks/first_answers.hpp"
#include "ogive/data/store/marks/marks.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

void relabel_responses(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves) {
  std::vector<std::tuple<RowId, std::int64_t, Choice, ItemIndex>> affected;
  Query answers(database,
                "SELECT item_id, learner_id, position, answer FROM responses "
                "WHERE answer IS NOT NULL AND superseded_outcome IS NULL AND learner_id IN (SELECT id FROM learners "
                "WHERE exam_id = ?)",
                bank.exam());
  while (answers.next()) {
    if (const auto moved = moves.find(bank.index_of(answers.get<RowId>(0))); moved != moves.end()) {
      affected.emplace_back(answers.get<RowId>(1), answers.get<std::int64_t>(2), answers.get<Choice>(3), moved->first);
    }
  }
  MarkWriter marks(database, bank);
  for (const auto& [learner, position, answer, item] : affected) {
    // An answer whose option is gone keeps what it last earned.
    const OptionMoves& moved = moves.at(item);
    execute(database,
            "UPDATE responses SET answer = nullif(?1, ''), correct = iif(?1 = '', coalesce(?2 = 1, correct), correct), "
            "part_score = iif(?1 = '' AND ?2 IS NOT NULL, iif(?2 > 1, ?2 - 1, NULL), part_score) "
            "WHERE learner_id = ?3 AND position = ?4",
            moved.apply(answer), mark({.key = moved.old_key, .part_marks = bank.max_score(item) > 1}, answer), learner,
            position);
    marks.note(item, moved.apply(answer));
  }
}

/// The order that keeps every option under the letter it was shown with; empty if one of them is gone.
std::string moved_order(const std::string& order, const OptionMoves& moves) {
  std::string moved;
  for (std::size_t shown = 0; shown < moves.positions.size(); ++shown) {
    const std::size_t option =
        order.size() == moves.positions.size() ? static_cast<std::size_t>(order[shown] - 'A') : shown;
    moved += moves.apply(Choice::of(option)).letters();
  }
  return moved.size() == moves.positions.size() ? moved : "";
}

void relabel_sessions(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves) {
  std::vector<std::tuple<RowId, std::int64_t, Choice, std::string>> affected;
  Query asked(database,
              "SELECT item_id, session_id, position, answer, option_order FROM session_items "
              "WHERE NOT superseded AND item_id IN (SELECT id FROM items WHERE exam_id = ?)",
              bank.exam());
  while (asked.next()) {
    if (const auto moved = moves.find(bank.index_of(asked.get<RowId>(0))); moved != moves.end()) {
      affected.emplace_back(asked.get<RowId>(1), asked.get<std::int64_t>(2), moved->second.apply(asked.get<Choice>(3)),
                            moved_order(asked.get<std::string>(4), moved->second));
    }
  }
  for (const auto& [session, position, answer, order] : affected) {
    execute(database, "UPDATE session_items SET answer = ?, option_order = ? WHERE session_id = ? AND position = ?",
            answer, order, session, position);
  }
}

void relabel_votes(Database& database, const Bank& bank, ItemIndex item, const OptionMoves& moves) {
  std::map<std::string, Tally> tallies;
  Query votes(database, "SELECT source, answer, votes FROM votes WHERE item_id = ?", bank.row_of(item));
  while (votes.next()) {
    tallies[votes.get<std::string>(0)].add(moves.apply(votes.get<Choice>(1)), votes.get<std::int64_t>(2));
  }
  for (const auto& [source, tally] : tallies) {
    save_tally(database, bank, item, source, tally);
  }
}

void relabel_fixes(Database& database, RowId item, const OptionMoves& moves) {
  std::vector<std::tuple<RowId, Choice, Choice>> changes;
  for (Query query(database, "SELECT id, old_key, new_key FROM key_changes WHERE item_id = ?", item); query.next();) {
    changes.emplace_back(query.get<RowId>(0), moves.apply(query.get<Choice>(1)), moves.apply(query.get<Choice>(2)));
  }
  for (const auto& [change, old_key, new_key] : changes) {
    if (old_key.empty() || new_key.empty()) {  // It can no longer be undone.
      execute(database, "DELETE FROM key_changes WHERE id = ?", change);
    } else {
      execute(database, "UPDATE key_changes SET old_key = ?, new_key = ? WHERE id = ?", old_key, new_key, change);
    }
  }
  for (const std::string table : {"dismissed_flags", "item_reports"}) {
    execute(database, "UPDATE OR REPLACE " + table + " SET key = ? WHERE item_id = ? AND key = ?",
            moves.apply(moves.old_key), item, moves.old_key);
  }
}

}  // namespace

void relabel_options(Database& database, const Bank& bank, const std::map<ItemIndex, OptionMoves>& moves) {
  if (!moves.empty()) {
    keep_answers(database, bank, moves);
    relabel_responses(database, bank, moves);
    recount_first_answers(database, bank, vector_of(moves, [](const auto& moved) { return moved.first; }));
    relabel_sessions(database, bank, moves);
  }
  for (const auto& [item, moved] : moves) {
    relabel_votes(database, bank, item, moved);
    relabel_fixes(database, bank.row_of(item), moved);
  }
}

}  // namespace ogive::data
