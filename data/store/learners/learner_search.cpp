#include "ogive/data/store/learners/learner_search.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/learner_names.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/store/query.hpp"
#include "ogive/data/store/teaching/roster.hpp"
#include "ogive/data/vectors.hpp"

namespace ogive::data {
namespace {

/// Of the learner `learners.id`, at the time ?2.
constexpr auto kHasWorkingLink =
    "EXISTS (SELECT 1 FROM token_exams CROSS JOIN tokens ON tokens.id = token_id WHERE token_exams.learner_id = "
    "learners.id AND revoked_at IS NULL AND coalesce(expires_at > ?2, 1))";

/// The first and the last word that match.
using WordRange = std::pair<std::string, std::string>;

/// The rarest word finds the candidates, so that a common one beside it costs nothing.
std::vector<RowId> learners_with_words(Database& database, RowId exam, const std::vector<WordRange>& words) {
  const auto rarest = std::ranges::min_element(words, {}, [&](const WordRange& word) {
    return select_value<int>(database,
                             "SELECT count(*) FROM (SELECT 1 FROM learner_words "
                             "WHERE exam_id = ? AND word BETWEEN ? AND ? LIMIT 200)",
                             exam, word.first, word.second)
        .value_or(0);
  });
  if (rarest == words.end()) {
    return {};
  }
  std::vector<RowId> rows =
      select_rows(database, "SELECT learner_id FROM learner_words WHERE exam_id = ? AND word BETWEEN ? AND ?", exam,
                  rarest->first, rarest->second);
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  std::erase_if(rows, [&](RowId row) { return !is_shown(database, row); });
  for (const WordRange& word : words) {
    std::erase_if(rows, [&](RowId row) {
      return &word != &*rarest &&
             !select_value<int>(database, "SELECT 1 FROM learner_words WHERE learner_id = ? AND word BETWEEN ? AND ?",
                                row, word.first, word.second)
                  .has_value();
    });
  }
  return rows;
}

}  // namespace

RowPage page_of_rows(std::vector<RowId> rows, int limit, int offset) {
  const std::size_t total = rows.size();
  rows.erase(rows.begin(), rows.begin() + std::min<std::ptrdiff_t>(offset, std::ssize(rows)));
  rows.resize(std::min(rows.size(), static_cast<std::size_t>(limit)));
  return {.rows = std::move(rows), .total = total};
}

std::vector<RowId> search_learners(Database& database, RowId exam, std::string_view typed) {
  constexpr std::size_t kMostWords = 20;
  const std::vector<std::string> words = words_of_name(typed);
  if (words.size() > kMostWords) {
    throw Error::invalid(fmt::format("a search takes at most {} words", kMostWords));
  }
  // No character of UTF-8 has this byte, so it sorts after every word that starts so.
  return learners_with_words(database, exam,
                             vector_of(words, [](const std::string& word) { return WordRange(word, word + '\xff'); }));
}

RowPage page_learners(Database& database, RowId exam, const LearnerFilter& filter, Time now, int limit, int offset) {
  const std::string in_group = filter.group.empty() ? "?3 = ''" : "group_name = ?3";
  const std::string wanted = filter.without_link ? fmt::format("{} AND NOT {}", in_group, kHasWorkingLink) : in_group;
  if (!trim(filter.search).empty()) {
    std::vector<RowId> rows = search_learners(database, exam, filter.search);
    if (!filter.group.empty() || filter.without_link) {
      const std::string sql = "SELECT 1 FROM learners WHERE id = ?1 AND " + wanted;
      std::erase_if(rows,
                    [&](RowId row) { return !select_value<int>(database, sql, row, now, filter.group).has_value(); });
    }
    return page_of_rows(std::move(rows), limit, offset);
  }
  const std::string sql = fmt::format(
      "SELECT id FROM shown_learners AS learners WHERE exam_id = ?1 AND NOT guest AND {} ORDER BY id LIMIT ?4 OFFSET "
      "?5",
      wanted);
  if (filter.without_link) {
    return page_of_rows(select_rows(database, sql, exam, now, filter.group, -1, 0), limit, offset);
  }
  return {.rows = select_rows(database, sql, exam, now, filter.group, limit, offset),
          .total = count_class(database, exam, filter.group)};
}

ListedLearner load_listed_learner(Database& database, RowId learner, Time now) {
  static const std::string sql = fmt::format("SELECT {} FROM learners WHERE id = ?1", kHasWorkingLink);
  return {.learner = load_learner(database, learner),
          .answers = count_shown_responses(database, learner),
          .has_link = select_value<bool>(database, sql, learner, now).value_or(false)};
}

std::vector<RowId> find_namesakes(Database& database, RowId exam, std::string_view name) {
  const std::string key = key_of_name(name);
  std::vector<RowId> rows = learners_with_words(
      database, exam, vector_of(words_of_name(name), [](const std::string& word) { return WordRange(word, word); }));
  std::erase_if(rows, [&](RowId row) {
    const Learner learner = load_learner(database, row);
    return key_of_name(learner.name) != key && key_of_name(learner.display_name) != key;
  });
  if (const std::optional<Learner> found = find_learner(database, exam, name);
      found && !found->guest && std::ranges::count(rows, found->row) == 0) {
    rows.insert(rows.begin(), found->row);
  }
  return rows;
}

std::vector<std::pair<RowId, RowId>> find_twin_learners(Database& database, RowId exam) {
  std::vector<std::pair<RowId, RowId>> twins;
  Query query(
      database,
      "SELECT id, coalesce((SELECT id FROM learners WHERE exam_id = ?1 AND name = odd.name_key), "
      "(SELECT id FROM learners WHERE exam_id = ?1 AND name_key = odd.name_key)) AS twin "
      "FROM shown_learners AS odd WHERE exam_id = ?1 AND name_key IS NOT NULL AND twin <> id ORDER BY name_key, id",
      exam);
  while (query.next()) {
    twins.emplace_back(query.get<RowId>(0), query.get<RowId>(1));
  }
  return twins;
}

}  // namespace ogive::data
