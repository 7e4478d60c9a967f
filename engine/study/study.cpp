#include "ogive/engine/study/study.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/analytics/study/projection.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/engine/exam/practice.hpp"
#include "ogive/engine/readiness/standing.hpp"
#include "ogive/engine/study/student.hpp"

namespace ogive::engine {
namespace {

void count_questions(const Student& student, Study& study) {
  const analytics::ExamDesign& design = student.belief.model().design();
  study.domains.resize(design.domains.size());
  const auto add = [&](data::ItemIndex item, int StudyCounts::*count) {
    if (design.items[item].in_use) {
      ++(study.counts.*count);
      ++(study.domains[design.items[item].domain].*count);
    }
  };
  for (data::ItemIndex item = 0; item < design.items.size(); ++item) {
    add(item, student.standing.has_met(item) ? &StudyCounts::seen : &StudyCounts::unseen);
  }
  for (const data::ItemIndex item : missed_in(student.history)) {
    add(item, &StudyCounts::missed);
  }
  for (const data::ItemIndex item : student.standing.reviews) {
    add(item, &StudyCounts::due);
  }
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    study.domains[domain].domain = design.domains[domain].name;
  }
  std::erase_if(study.domains, [](const DomainCounts& one) { return one.seen + one.unseen == 0; });
}

/// Of what is left of today, and of each day before the exam's.
double planned_effort(const Student& student, const Study& study, int minutes, int days) {
  const double daily = questions_in_day(student, minutes, study.work.seconds_per_question);
  const double answers = std::max(0.0, daily * days - std::min<double>(daily, study.work.answered));
  const double new_ones = std::min<double>((1.0 - kLeastReviewShare) * answers, study.counts.unseen);
  return new_ones + analytics::kRepeatEffort * (answers - new_ones);
}

void project_to_date(const Student& student, int days, Study& study) {
  constexpr int kStep = 5;
  constexpr int kMostAdvised = 240;
  const analytics::Growth growth = analytics::estimate_growth(student.belief, student.counted);
  analytics::Belief then = student.belief;
  then.wait_until(student.now + days * data::kSecondsPerDay);
  const int minutes = student.plan.minutes.value_or(kUsualMinutes);
  const irt::Range chance =
      analytics::project_pass_probability(then, growth, planned_effort(student, study, minutes, days));
  study.on_date = chance;
  if (days == 0) {
    study.advice = StudyAdvice::exam_day;
  } else if (student.forecast.verdict == analytics::Verdict::too_early) {
    study.advice = StudyAdvice::too_early;
  } else if (is_ready_as_shown(chance.value)) {
    study.advice = StudyAdvice::on_track;
  } else {
    std::vector<int> paces;
    for (int pace = (minutes / kStep + 1) * kStep; pace <= kMostAdvised; pace += kStep) {
      paces.push_back(pace);
    }
    const auto enough = std::ranges::partition_point(paces, [&](int pace) {
      return !is_ready_as_shown(
          analytics::pass_probability_with_study(then, growth, planned_effort(student, study, pace, days)));
    });
    study.advice = enough == paces.end() ? StudyAdvice::later_date : StudyAdvice::more_minutes;
    study.minutes_needed = enough == paces.end() ? std::nullopt : std::optional(*enough);
  }
}

}  // namespace

bool is_ready_as_shown(double chance) { return std::round(100.0 * chance) / 100.0 >= analytics::kReadyFrom; }

Study show_study(const Exam& exam, std::string_view learner, const std::string& time_zone) {
  const data::Transaction snapshot(exam.database(), data::Transaction::read);
  const data::Learner found =
      data::find_learner(exam.database(), exam.row(), learner).value_or(data::Learner{.name = std::string(learner)});
  const Student student(exam, found.row, time_zone);
  Study study{.learner = found.name,
              .plan = student.plan,
              .today = student.today,
              .days_left = student.days_left(),
              .work = days_work(exam, student),
              .pass_probability = student.forecast.pass_probability};
  count_questions(student, study);
  if (!study.days_left) {
    return study;
  }
  const int days = *study.days_left;
  const std::optional<data::StoredOutcome> result =
      days > 0 ? std::nullopt : result_on(exam, student.row, student.today + std::chrono::days(days), student.zone);
  if (result) {
    study.advice = result->passed ? StudyAdvice::passed : StudyAdvice::failed;
    study.self_reported = result->self_reported;
  } else if (days < 0) {
    study.advice = StudyAdvice::ask_outcome;
  } else {
    project_to_date(student, days, study);
  }
  return study;
}

}  // namespace ogive::engine
