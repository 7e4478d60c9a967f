#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/store/learners/outcomes.hpp"
#include "ogive/data/store/study/study_plans.hpp"
#include "ogive/engine/study/calendar.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

inline constexpr int kUsualMinutes = 30;  // A day, until the learner says.
inline constexpr int kMostMinutes = 720;

/// What is empty stays as it is.
struct PlanChange {
  std::optional<std::string> exam_date;  // "none" clears it.
  std::optional<int> minutes;
  std::optional<std::string> time_zone;
  std::optional<bool> passed;  // How the exam went on the date that was stored before this change.
};

/// Adds the learner if need be. A result replaces the learner's own for that date, but never the owner's.
data::StudyPlan change_study_plan(const Exam& exam, std::string_view learner, const PlanChange& change);

/// Whether the day is the exam's or one of the six before it.
[[nodiscard]] bool is_final_week(const data::StudyPlan& plan, Date day);

/// The result of the learner's exam on that date, as the owner gave it or else as they did.
[[nodiscard]] std::optional<data::StoredOutcome> result_on(const Exam& exam, data::RowId learner, Date date,
                                                           const TimeZone& zone);

}  // namespace ogive::engine
