#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/engine/study/days_work.hpp"
#include "ogive/engine/study/plan.hpp"
#include "ogive/irt/distributions.hpp"

namespace ogive::engine {

/// Of the questions in use.
struct StudyCounts {
  int seen = 0;
  int unseen = 0;
  int missed = 0;  // The latest answer was wrong.
  int due = 0;
};

struct DomainCounts : StudyCounts {
  std::string domain;
};

enum class StudyAdvice {
  no_date,
  too_early,
  on_track,
  more_minutes,
  later_date,
  exam_day,
  ask_outcome,
  passed,
  failed
};

/// Where a learner stands, what today holds, and where their pace leads.
struct Study {
  std::string learner;
  data::StudyPlan plan;
  Date today;
  std::optional<int> days_left;  // Negative after the exam.
  StudyCounts counts;
  std::vector<DomainCounts> domains;
  DaysWork work;
  double pass_probability = 0.5;
  std::optional<irt::Range> on_date;  // Empty unless the exam is still to come.
  StudyAdvice advice = StudyAdvice::no_date;
  std::optional<int> minutes_needed;  // With the advice more_minutes.
  bool self_reported = false;         // With the advice passed or failed.
};

/// Whether a chance of passing, rounded to the whole percent that people see, is enough to be on track.
[[nodiscard]] bool is_ready_as_shown(double chance);

/// It writes nothing, and an unknown learner is one who has not begun. A `time_zone` takes the place of the plan's.
[[nodiscard]] Study show_study(const Exam& exam, std::string_view learner, const std::string& time_zone = {});

}  // namespace ogive::engine
