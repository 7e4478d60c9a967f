#include "ogive/engine/study/plan.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ogive/data/error.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/data/text/strings.hpp"
#include "ogive/engine/readiness/outcomes.hpp"

namespace ogive::engine {
namespace {

/// The end of the learner's day, or that of UTC's if it comes first: an export then shows the learner's own date.
data::Time exam_time_on(Date date, const TimeZone& zone) {
  const Date next = date + std::chrono::days(1);
  return std::min(zone.start_of(next), next.time_since_epoch().count() * data::kSecondsPerDay) - 1;
}

void report_result(const Exam& exam, data::RowId learner, const data::StudyPlan& plan, bool passed) {
  const TimeZone zone(plan.time_zone);
  if (plan.exam_date.empty()) {
    throw data::Error::conflict("there is no exam date to give a result for");
  }
  const Date date = parse_date(plan.exam_date);
  if (date > zone.date_at(exam.now())) {
    throw data::Error::conflict(
        fmt::format("the exam on {} is still to come, so it has no result yet", plan.exam_date));
  }
  std::optional<data::StoredOutcome> result = result_on(exam, learner, date, zone);
  if (result && !result->self_reported) {
    throw data::Error::conflict(fmt::format("the result of the exam on {} is on record already", plan.exam_date));
  }
  if (!result) {
    result = data::StoredOutcome{.learner = learner,
                                 .taken_at = exam_time_on(date, zone),
                                 .imported_at = exam.now(),
                                 .responses_before = data::count_stored_responses(exam.database(), learner),
                                 .self_reported = true};
    result->prior_forecast = PastForecasts(exam).before(*result);
  }
  result->passed = passed;
  data::save_outcome(exam.database(), *result);
}

std::string checked_exam_date(std::string_view text, Date today) {
  constexpr std::chrono::years kFarthest(10);
  if (text.empty() || data::fold(text) == "none") {
    return {};
  }
  const Date date = parse_date(text);
  if (date < today) {
    throw data::Error::invalid(fmt::format("the exam date {} has passed: today is {}", text, format_date(today)));
  }
  if (date - today > kFarthest) {
    throw data::Error::invalid(fmt::format("the exam date {} is more than {} years away", text, kFarthest.count()));
  }
  return std::string(text);
}

}  // namespace

data::StudyPlan change_study_plan(const Exam& exam, std::string_view learner, const PlanChange& change) {
  if (const int minutes = change.minutes.value_or(kUsualMinutes); minutes < 1 || minutes > kMostMinutes) {
    throw data::Error::invalid(
        fmt::format("the minutes a day are {}, but must be from 1 to {}", minutes, kMostMinutes));
  }
  data::Transaction transaction(exam.database(), data::Transaction::write);
  const data::RowId row = data::ensure_learner(exam.database(), exam.row(), learner).row;
  data::StudyPlan plan = data::load_study_plan(exam.database(), row);
  plan.minutes = change.minutes ? change.minutes : plan.minutes;
  plan.time_zone = change.time_zone.value_or(plan.time_zone);
  const Date today = TimeZone(plan.time_zone).date_at(exam.now());
  const data::StudyPlan before = plan;
  if (change.exam_date && *change.exam_date != plan.exam_date) {
    plan.exam_date = checked_exam_date(data::trim(*change.exam_date), today);
  }
  if (change.passed) {  // A result that comes with a new date is that of the old one, if there was one.
    report_result(exam, row, before.exam_date.empty() ? plan : before, *change.passed);
  }
  data::save_study_plan(exam.database(), row, plan);
  transaction.commit();
  return plan;
}

bool is_final_week(const data::StudyPlan& plan, Date day) {
  const auto days_left = plan.exam_date.empty() ? -1 : (parse_date(plan.exam_date) - day).count();
  return days_left >= 0 && days_left < 7;
}

std::optional<data::StoredOutcome> result_on(const Exam& exam, data::RowId learner, Date date, const TimeZone& zone) {
  const TimeZone utc("+00:00");
  std::optional<data::StoredOutcome> own;
  for (const data::StoredOutcome& one : data::load_outcomes_of(exam.database(), learner)) {
    if (one.self_reported) {
      own = one.taken_at && utc.date_at(*one.taken_at) == date ? one : own;
    } else if (one.taken_at ? is_about_same_day(*one.taken_at, exam_time_on(date, zone))
                            : one.imported_at.value_or(0) >= zone.start_of(date)) {
      return one;
    }
  }
  return own;
}

}  // namespace ogive::engine
