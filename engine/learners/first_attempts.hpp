#pragma once

#include <functional>

#include "ogive/analytics/answers/log.hpp"
#include "ogive/engine/history/history.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct LogReading {
  bool times_and_groups = false;
  bool typed_answers = false;
  /// Shown each history as it is read.
  std::function<void(const data::Learner&, const History&)> visit;
};

/// Every learner's attempts that calibrate, in the order of data::load_learners, with the options chosen and, if asked
/// for, the times, the groups and what was typed. What the log lacks takes no memory.
[[nodiscard]] analytics::Log load_first_attempts(const Exam& exam, const LogReading& reading = {});

/// The same for a part of the bank that holds every item of data::met_item_rows().
[[nodiscard]] analytics::Log load_first_attempts(const Exam& exam, const data::Bank& bank, const LogReading& reading);

}  // namespace ogive::engine
