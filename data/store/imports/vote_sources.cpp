#include "ogive/data/store/imports/vote_sources.hpp"

#include "ogive/data/store/changes/change_list.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {

std::vector<VoteSource> load_vote_sources(Database& database, RowId exam) {
  std::vector<VoteSource> sources;
  for (Query query(database,
                   "SELECT source, count(DISTINCT item_id), sum(votes) FROM votes JOIN items ON items.id = item_id "
                   "WHERE exam_id = ? GROUP BY source ORDER BY source",
                   exam);
       query.next();) {
    VoteSource& source = sources.emplace_back();
    query.read(source.name, source.items, source.votes);
  }
  return sources;
}

std::vector<RowId> items_with_votes_from(Database& database, RowId exam, std::string_view source) {
  return select_rows(
      database,
      "SELECT item_id FROM votes JOIN items ON items.id = item_id WHERE exam_id = ?1 AND source = ?2 "
      "UNION SELECT item_id FROM changes CROSS JOIN change_records ON change_id = id WHERE exam_id = ?1 "
      "AND undone_at IS NULL AND kind <> ?3 AND subject = 'votes' AND name = lower(?2) AND earlier <> '[]'",
      exam, source, kUndoKind);
}

std::vector<std::string> vote_sources_of(Database& database, RowId item) {
  std::vector<std::string> names;
  for (Query query(database, "SELECT DISTINCT source FROM votes WHERE item_id = ?", item); query.next();) {
    query.read(names.emplace_back());
  }
  return names;
}

}  // namespace ogive::data
