#include "ogive/data/store/learners/outcomes.hpp"

#include <map>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {
namespace {

void store_outcomes(const Exam& exam, std::span<const std::vector<data::OutcomeRow>> files, ImportProgress& progress) {
  struct Earlier {
    std::vector<data::StoredOutcome> outcomes;
    std::size_t matched = 0;
  };
  std::map<std::pair<data::RowId, std::optional<data::Time>>, Earlier> by_learner_and_time;
  for (const data::OutcomeRow& row : std::views::join(files)) {
    const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), row.learner);
    if (!learner) {
      progress.reading.problems.fault(
          row.place, fmt::format("unknown learner {}: import their responses first", data::in_quotes(row.learner)));
      continue;
    }
    const auto [entry, first] = by_learner_and_time.try_emplace({learner->row, row.time});
    Earlier& earlier = entry->second;
    if (first) {
      earlier.outcomes = data::load_outcomes(exam.database(), learner->row, row.time);
    }
    if (earlier.matched == earlier.outcomes.size()) {
      data::add_outcome(
          exam.database(), learner->row, row.passed, row.time,
          row.states_forecast ? row.prior_forecast : data::last_forecast(exam.database(), learner->row, row.time));
      ++progress.added;
      continue;
    }
    const data::StoredOutcome& stored = earlier.outcomes[earlier.matched++];
    // A forecast that is on record stays, as the estimate that it was taken from does.
    const std::optional<double> forecast = stored.prior_forecast ? stored.prior_forecast : row.prior_forecast;
    if (stored.passed != row.passed || stored.prior_forecast != forecast) {
      data::correct_outcome(exam.database(), {.row = stored.row, .passed = row.passed, .prior_forecast = forecast});
      ++progress.updated;
    } else {
      ++progress.unchanged;
    }
  }
}

}  // namespace

StoreStep prepare_outcomes(InputFiles files, data::Reading& reading) {
  auto read = read_each(std::move(files), reading, data::read_outcomes);
  return [read](const Exam& exam, ImportProgress& progress) { store_outcomes(exam, *read, progress); };
}

}  // namespace ogive::engine
