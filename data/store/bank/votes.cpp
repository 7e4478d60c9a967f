#include "ogive/data/store/bank/votes.hpp"

#include "ogive/data/store/changes/kept_values.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<Tally> load_tallies(Database& database, const Bank& bank) {
  std::vector<Tally> tallies(bank.size());
  Query query(database, "SELECT item_id, answer, votes FROM votes WHERE item_id IN (SELECT value FROM json_each(?))",
              rows_json(bank));
  while (query.next()) {
    tallies[bank.index_of(query.get<RowId>(0))].add(query.get<Choice>(1), query.get<std::int64_t>(2));
  }
  return tallies;
}

Tally load_tally(Database& database, const Bank& bank, ItemIndex item, std::string_view source) {
  Tally tally;
  Query query(database, "SELECT answer, votes FROM votes WHERE item_id = ? AND source = ?", bank.row_of(item), source);
  while (query.next()) {
    tally.add(query.get<Choice>(0), query.get<std::int64_t>(1));
  }
  return tally;
}

void save_tally(Database& database, const Bank& bank, ItemIndex item, std::string_view source, const Tally& tally) {
  keep_votes(database, bank.row_of(item), source);
  execute(database, "DELETE FROM votes WHERE item_id = ? AND source = ?", bank.row_of(item), source);
  for (const VoteCount& count : tally.counts) {
    execute(database, "INSERT INTO votes (item_id, source, answer, votes) VALUES (?, ?, ?, ?)", bank.row_of(item),
            source, count.answer, count.votes);
  }
  mark_evidence_changed(database, bank.exam());
}

bool delete_votes(Database& database, const Bank& bank, ItemIndex item) {
  for (Query query(database, "SELECT DISTINCT source FROM votes WHERE item_id = ?", bank.row_of(item)); query.next();) {
    keep_votes(database, bank.row_of(item), query.get<std::string>(0));
  }
  mark_evidence_changed(database, bank.exam());
  return execute(database, "DELETE FROM votes WHERE item_id = ?", bank.row_of(item)) > 0;
}

}  // namespace ogive::data
