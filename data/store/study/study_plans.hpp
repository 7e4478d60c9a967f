#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/time.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// What a learner has said of their study. Any of it may be empty.
struct StudyPlan {
  std::string exam_date;  // As 2026-04-18.
  std::optional<int> minutes;
  std::string time_zone;
};

[[nodiscard]] StudyPlan load_study_plan(Database& database, RowId learner);
void save_study_plan(Database& database, RowId learner, const StudyPlan& plan);

/// A session that is part of some day's work.
struct DaySession {
  RowId row = 0;
  std::string day;
  bool is_mock = false;
  bool is_open = false;
  int unanswered = 0;
  int answered_since = 0;
};

/// Those that are open or ended `since` that time, oldest first.
[[nodiscard]] std::vector<DaySession> load_day_sessions(Database& database, RowId learner, Time since);

/// When the learner last began a mock that has an answer, or that was a day's work.
[[nodiscard]] std::optional<Time> last_mock_start(Database& database, RowId learner);

}  // namespace ogive::data
