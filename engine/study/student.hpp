#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ogive/data/store/study/study_plans.hpp"
#include "ogive/engine/exam/standing.hpp"
#include "ogive/engine/history/history.hpp"
#include "ogive/engine/readiness/forecaster.hpp"
#include "ogive/engine/study/calendar.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// One learner as of now, read within a transaction of the caller's. It leaves out the answers in an open exam.
struct Student {
  /// The row 0 stands for a learner of whom nothing is stored. A `time_zone` takes the place of the plan's.
  Student(const Exam& exam, data::RowId learner, const std::string& time_zone = {});

  /// Until the exam, if it has a date; negative after it.
  [[nodiscard]] std::optional<int> days_left() const;
  [[nodiscard]] int questions_in_use() const;
  [[nodiscard]] int unseen() const;

  data::RowId row;
  data::StudyPlan plan;
  TimeZone zone;
  data::Time now;
  Date today;
  std::shared_ptr<const Forecaster> forecaster;
  History history;
  analytics::CountedAnswers counted;
  analytics::Belief belief;
  analytics::Forecast forecast;
  Standing standing;
};

}  // namespace ogive::engine
