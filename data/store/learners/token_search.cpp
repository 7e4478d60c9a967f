#include "ogive/data/store/learners/token_search.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

std::vector<RowId> holders_wanted(Database& database, RowId exam, const TokenFilter& filter) {
  std::vector<RowId> found = search_learners(database, exam, filter.search);
  if (filter.learner.empty()) {
    return found;
  }
  const std::optional<Learner> named = find_learner(database, exam, filter.learner);
  const bool fits = named && (trim(filter.search).empty() || std::ranges::binary_search(found, named->row));
  return fits ? std::vector{named->row} : std::vector<RowId>();
}

std::vector<RowId> tokens_of_holders(Database& database, const TokenFilter& filter) {
  std::set<RowId> tokens;
  for (const std::string& name : filter.exam.empty() ? exam_names(database) : std::vector{filter.exam}) {
    for (const RowId holder : holders_wanted(database, find_exam(database, name).value_or(0), filter)) {
      for (Query query(database, "SELECT token_id FROM token_exams WHERE learner_id = ?", holder); query.next();) {
        tokens.insert(query.get<RowId>(0));
      }
    }
  }
  return filter.newest_first ? std::vector(tokens.rbegin(), tokens.rend()) : std::vector(tokens.begin(), tokens.end());
}

}  // namespace

RowPage page_tokens(Database& database, const TokenFilter& filter, int limit, int offset) {
  if (!filter.learner.empty() || !trim(filter.search).empty()) {
    return page_of_rows(tokens_of_holders(database, filter), limit, offset);
  }
  const bool of_all = filter.exam.empty();
  const RowId exam = find_exam(database, filter.exam).value_or(0);
  const std::optional<std::size_t> total =
      of_all ? select_value<std::size_t>(database, "SELECT count(*) FROM tokens")
             : select_value<std::size_t>(database, "SELECT tokens FROM token_counts WHERE exam_id = ?", exam);
  RowPage page{.total = total.value_or(0)};
  Query query(database,
              fmt::format("SELECT {} ORDER BY 1 {} LIMIT ?2 OFFSET ?3",
                          of_all ? "id FROM tokens" : "token_id FROM token_exams WHERE exam_id = ?1",
                          filter.newest_first ? "DESC" : "ASC"),
              exam, limit, offset);
  while (query.next()) {
    page.rows.push_back(query.get<RowId>(0));
  }
  return page;
}

}  // namespace ogive::data
