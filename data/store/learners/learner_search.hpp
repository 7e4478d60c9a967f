#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ogive/data/records/evidence.hpp"
#include "ogive/data/store/database.hpp"

// Finding an exam's learners. Guests are never among them.

namespace ogive::data {

/// The rows on one page of a list, and the length of the whole list.
struct RowPage {
  std::vector<RowId> rows;
  std::size_t total = 0;
};

/// Of the rows of a whole list.
[[nodiscard]] RowPage page_of_rows(std::vector<RowId> rows, int limit, int offset);

/// Those for whom each word typed starts a word of their id or name, in the order they were first seen.
[[nodiscard]] std::vector<RowId> search_learners(Database& database, RowId exam, std::string_view typed);

struct LearnerFilter {
  std::string search;
  std::string group;
  bool without_link = false;  // That works.
};

/// In the order they were first seen.
[[nodiscard]] RowPage page_learners(Database& database, RowId exam, const LearnerFilter& filter, Time now, int limit,
                                    int offset);

struct ListedLearner {
  Learner learner;
  std::int64_t answers = 0;
  bool has_link = false;
};

[[nodiscard]] ListedLearner load_listed_learner(Database& database, RowId learner, Time now);

/// Those who have this id or this name, however it is spelled.
[[nodiscard]] std::vector<RowId> find_namesakes(Database& database, RowId exam, std::string_view name);

/// Learners whose ids are two spellings of one, as only an earlier release stored them. The second of each pair is the
/// one that a third spelling leads to.
[[nodiscard]] std::vector<std::pair<RowId, RowId>> find_twin_learners(Database& database, RowId exam);

}  // namespace ogive::data
