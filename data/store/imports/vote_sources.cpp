#include "ogive/data/store/imports/vote_sources.hpp"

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
  std::vector<RowId> rows;
  for (Query query(
           database,
           "SELECT DISTINCT item_id FROM votes JOIN items ON items.id = item_id WHERE exam_id = ? AND source = ?", exam,
           source);
       query.next();) {
    rows.push_back(query.get<RowId>(0));
  }
  return rows;
}

std::vector<std::string> vote_sources_of(Database& database, RowId item) {
  std::vector<std::string> names;
  for (Query query(database, "SELECT DISTINCT source FROM votes WHERE item_id = ?", item); query.next();) {
    query.read(names.emplace_back());
  }
  return names;
}

}  // namespace ogive::data
