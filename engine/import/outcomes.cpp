#include "ogive/data/store/learners/outcomes.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/tables/layouts/plain_tables.hpp"
#include "ogive/engine/import/kinds.hpp"
#include "ogive/engine/readiness/outcomes.hpp"

namespace ogive::engine {
namespace {

/// Nobody sits the exam twice in a day. Without a time, a result is taken for an equal one, and otherwise for the
/// correction of one that has no time either, unless this import has named that one too: then it is a retake.
data::StoredOutcome* same_result(std::vector<data::StoredOutcome>& earlier, const data::OutcomeRow& row,
                                 const std::set<data::RowId>& named) {
  const auto first = [&](const auto& matches) {
    const auto found = std::ranges::find_if(earlier, matches);
    return found == earlier.end() ? nullptr : &*found;
  };
  data::StoredOutcome* same = first([&](const data::StoredOutcome& one) {
    return one.taken_at && row.time && *one.taken_at / data::kSecondsPerDay == *row.time / data::kSecondsPerDay;
  });
  if (same == nullptr) {
    same =
        first([&](const data::StoredOutcome& one) { return !(one.taken_at && row.time) && one.passed == row.passed; });
  }
  return same != nullptr ? same : first([&](const data::StoredOutcome& one) {
    return !one.taken_at && !row.time && !named.contains(one.row);
  });
}

/// The learner's own latest report that an owner's row can be about, whatever it says.
data::StoredOutcome* report_to_replace(std::vector<data::StoredOutcome>& earlier, const data::OutcomeRow& row,
                                       const std::set<data::RowId>& named) {
  for (data::StoredOutcome& one : std::views::reverse(earlier)) {
    if (one.self_reported && !named.contains(one.row) &&
        (!row.time || !one.taken_at || is_about_same_day(*row.time, *one.taken_at))) {
      return &one;
    }
  }
  return nullptr;
}

void store_outcomes(const Exam& exam, std::span<const std::vector<data::OutcomeRow>> files, ImportProgress& progress) {
  std::map<data::RowId, std::vector<data::StoredOutcome>> by_learner;
  for (const data::StoredOutcome& outcome : data::load_outcomes(exam.database(), exam.row())) {
    by_learner[outcome.learner].push_back(outcome);
  }
  PastForecasts forecasts(exam);
  std::set<data::RowId> named;
  for (const data::OutcomeRow& row : std::views::join(files)) {
    const std::optional<data::Learner> learner = data::find_learner(exam.database(), exam.row(), row.learner);
    if (!learner) {
      progress.reading.problems.fault(
          row.place, fmt::format("unknown learner {}: import their responses first", data::in_quotes(row.learner)));
      continue;
    }
    std::vector<data::StoredOutcome>& earlier = by_learner[learner->row];
    data::StoredOutcome* same = same_result(earlier, row, named);
    if (same == nullptr && !row.self_reported) {
      same = report_to_replace(earlier, row, named);
    }
    const auto overrules = [&](const data::StoredOutcome& one) {
      return !one.self_reported &&
             (&one == same || (one.taken_at && row.time && is_about_same_day(*one.taken_at, *row.time)));
    };
    if (row.self_reported && std::ranges::any_of(earlier, overrules)) {
      ++progress.unchanged;  // The owner's word stands.
      continue;
    }
    if (same == nullptr) {
      same = &earlier.emplace_back(
          data::StoredOutcome{.learner = learner->row,
                              .imported_at = exam.now(),
                              .responses_before = data::count_stored_responses(exam.database(), learner->row)});
    }
    const data::StoredOutcome before = *same;
    same->passed = row.passed;
    same->self_reported = row.self_reported;
    const bool replaces_report = before.self_reported && !row.self_reported;
    same->taken_at = before.taken_at && !(replaces_report && row.time) ? before.taken_at : row.time;
    // A forecast that is on record stays, as the estimate that it was taken from does, unless the exam is now dated.
    if (before.row == 0 || same->taken_at != before.taken_at) {
      same->prior_forecast = row.states_forecast ? row.prior_forecast : forecasts.before(*same);
    } else if (!before.prior_forecast) {
      same->prior_forecast = row.prior_forecast;
    }
    if (row.time > exam.now() + 2 * data::kSecondsPerDay) {
      progress.reading.problems.warn(row.place,
                                     "this result is dated in the future. Check the order of day and month.");
    }
    const bool changed = before.row == 0 || *same != before;
    ++(before.row == 0 ? progress.added : changed ? progress.updated : progress.unchanged);
    if (changed) {
      data::save_outcome(exam.database(), *same);
    }
    named.insert(same->row);
  }
}

}  // namespace

StoreStep prepare_outcomes(InputFiles files, data::Reading& reading) {
  auto read = read_each(std::move(files), reading, data::read_outcomes);
  return [read](const Exam& exam, ImportProgress& progress) { store_outcomes(exam, *read, progress); };
}

}  // namespace ogive::engine
