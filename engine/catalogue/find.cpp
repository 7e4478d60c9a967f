#include "ogive/engine/catalogue/find.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/bank/labels.hpp"
#include "ogive/data/store/bank/search_index.hpp"
#include "ogive/data/store/exams.hpp"
#include "ogive/data/store/item_rows.hpp"
#include "ogive/data/store/remembered.hpp"
#include "ogive/data/store/totals.hpp"
#include "ogive/data/vectors.hpp"
#include "ogive/engine/audit/audit.hpp"
#include "ogive/engine/bank/difficulty.hpp"

namespace ogive::engine {
namespace {

using Rows = std::vector<data::RowId>;  // Ascending.
using RowsByValue = std::map<std::string, Rows>;

struct LabelledRows {
  RowsByValue domains;
  RowsByValue topics;
  RowsByValue statuses;
  RowsByValue difficulties;
};

struct SearchedRows {
  Rows rows;
};

struct FlaggedRows {
  RowsByValue flags;
};

std::shared_ptr<const LabelledRows> labelled_rows(const Exam& exam) {
  data::Database& database = exam.database();
  const data::ExamState state = data::load_exam_state(database, exam.row());
  return data::remembered(database, exam.row(), {state.bank_revision, state.active_calibration.value_or(0)}, [&] {
    LabelledRows rows{.topics = data::load_items_by_topic(database, exam.row())};
    for (const data::ItemLabels& item : data::load_item_labels(database, exam.row())) {
      const std::string_view difficulty = difficulty_of(item.share_right, item.difficulty_label);
      rows.domains[item.domain].push_back(item.row);
      rows.statuses[item.status].push_back(item.row);
      rows.difficulties[std::string(difficulty.empty() ? kUnknownDifficulty : difficulty)].push_back(item.row);
    }
    return rows;
  });
}

std::shared_ptr<const FlaggedRows> flagged_rows(const Exam& exam) {
  return data::remembered(exam.database(), exam.row(), data::stamp_of_file(exam.database()), [&] {
    FlaggedRows flagged;
    const auto audit = standing_audit(exam);
    for (const AuditEntry& entry : audit->entries) {
      if (!entry.dismissed) {
        flagged.flags[std::string(name_of(entry.flag))].push_back(entry.row);
        flagged.flags[kAnyFlag].push_back(entry.row);
      }
    }
    for (auto& [flag, rows] : flagged.flags) {
      std::ranges::sort(rows);
      rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    }
    return flagged;
  });
}

std::span<const data::RowId> rows_with(const RowsByValue& rows, const std::string& value) {
  const auto found = rows.find(value);
  return found == rows.end() ? std::span<const data::RowId>() : found->second;
}

/// The bank's own spelling of a domain or a topic, if it has one.
std::string spelling_among(const RowsByValue& rows, const std::string& name) {
  if (rows.contains(name)) {
    return name;
  }
  const std::string folded = data::fold(name);
  const auto found = std::ranges::find_if(rows, [&](const auto& entry) { return data::fold(entry.first) == folded; });
  return found == rows.end() ? name : found->first;
}

/// The latest search is kept, since its other pages, its filters and a change to all that it found come next.
std::shared_ptr<const SearchedRows> rows_with_words(const Exam& exam, const std::string& search) {
  constexpr std::size_t kLongestSearch = 1000;
  if (search.size() > kLongestSearch) {
    throw data::Error::invalid(fmt::format("a search may be at most {} bytes long", kLongestSearch));
  }
  data::Database& database = exam.database();
  const data::Stamp stamp{data::load_exam_state(database, exam.row()).bank_revision, std::hash<std::string>{}(search)};
  return data::remembered(database, exam.row(), stamp, [&] {
    return SearchedRows{data::search_items(database, exam.row(), data::search_phrases(search))};
  });
}

FilterChoices::Counts counts_in(const RowsByValue& rows) {
  return data::vector_of(rows, [](const auto& entry) { return std::pair(entry.first, entry.second.size()); });
}

}  // namespace

bool ItemFilter::is_empty() const {
  return data::trim(search).empty() && !domain && !topic && !status && !flag && !difficulty;
}

FoundItems find_items(const Exam& exam, const ItemFilter& filter, std::size_t offset, std::size_t limit) {
  data::Database& database = exam.database();
  const auto flagged = filter.flag ? flagged_rows(exam) : nullptr;
  const data::Transaction snapshot(database, data::Transaction::read);
  if (filter.is_empty()) {
    return {data::item_rows(database, exam.row(), offset, limit), data::load_totals(database, exam.row()).items};
  }

  std::vector<std::span<const data::RowId>> lists;
  const auto searched = data::trim(filter.search).empty() ? nullptr : rows_with_words(exam, filter.search);
  if (searched) {
    lists.emplace_back(searched->rows);
  }
  const auto labelled =
      filter.domain || filter.topic || filter.status || filter.difficulty ? labelled_rows(exam) : nullptr;
  if (filter.domain) {
    lists.push_back(rows_with(labelled->domains, spelling_among(labelled->domains, *filter.domain)));
  }
  if (filter.topic) {
    lists.push_back(rows_with(labelled->topics, spelling_among(labelled->topics, *filter.topic)));
  }
  if (filter.status) {
    lists.push_back(rows_with(labelled->statuses, *filter.status));
  }
  if (filter.difficulty) {
    lists.push_back(rows_with(labelled->difficulties, *filter.difficulty));
  }
  if (filter.flag) {
    lists.push_back(rows_with(flagged->flags, *filter.flag));
  }

  std::span<const data::RowId> found = lists.front();
  Rows in_all;
  for (const std::span<const data::RowId> list : std::span(lists).subspan(1)) {
    Rows in_both;
    std::ranges::set_intersection(found, list, std::back_inserter(in_both));
    in_all = std::move(in_both);
    found = in_all;
  }
  const std::span<const data::RowId> rest = found.subspan(std::min(offset, found.size()));
  const std::span<const data::RowId> page = rest.first(std::min(limit, rest.size()));
  return {Rows(page.begin(), page.end()), found.size()};
}

FilterChoices filter_choices(const Exam& exam) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const auto labelled = labelled_rows(exam);
  return {counts_in(labelled->domains), counts_in(labelled->topics)};
}

}  // namespace ogive::engine
