#include "ogive/engine/readiness/import_outcomes.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/store/learners.hpp"
#include "ogive/data/store/outcomes.hpp"
#include "ogive/data/tables/plain_tables.hpp"

namespace ogive::engine {
namespace {

void store_outcomes(const Exam& exam, const std::vector<data::OutcomeRow>& rows, ImportResult& result) {
  struct Earlier {
    std::vector<data::StoredOutcome> outcomes;
    std::size_t matched = 0;
  };
  std::map<std::pair<data::RowId, std::optional<data::Time>>, Earlier> by_learner_and_time;
  for (const data::OutcomeRow& row : rows) {
    const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), row.learner);
    if (!learner) {
      result.reading.problems.fault(
          row.place, fmt::format("unknown learner {}: import their responses first", data::in_quotes(row.learner)));
      continue;
    }
    const auto [entry, first] = by_learner_and_time.try_emplace({learner->row, row.time});
    Earlier& earlier = entry->second;
    if (first) {
      earlier.outcomes = data::load_outcomes(exam.database(), learner->row, row.time);
    }
    if (earlier.matched == earlier.outcomes.size()) {
      data::add_outcome(exam.database(), learner->row, row.passed, row.time);
      ++result.added;
    } else if (const data::StoredOutcome& stored = earlier.outcomes[earlier.matched++]; stored.passed != row.passed) {
      data::correct_outcome(exam.database(), stored.row, row.passed);
      ++result.updated;
    } else {
      ++result.unchanged;
    }
  }
}

}  // namespace

PreparedImport prepare_outcomes(InputFiles files, data::Reading reading) {
  std::vector<data::OutcomeRow> rows;
  for (data::InputFile& file : files) {
    std::ranges::move(data::read_outcomes(std::move(file), reading), std::back_inserter(rows));
  }
  return {.reading = std::move(reading),
          .store = [rows = std::move(rows)](const Exam& exam, ImportMode, ImportResult& result) {
            store_outcomes(exam, rows, result);
          }};
}

}  // namespace ogive::engine
