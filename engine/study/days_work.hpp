#pragma once

#include <optional>
#include <vector>

#include "ogive/data/records/item.hpp"
#include "ogive/data/records/session_terms.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct Student;

enum class MockReason { none, thin_evidence, stale_evidence, exam_near };

/// One session's worth of a day's work.
struct WorkPart {
  data::SessionMode mode = data::SessionMode::practice;
  int questions = 0;  // That are left.
  // These two are known only before it has begun.
  int reviews = 0;
  MockReason reason = MockReason::none;
  data::RowId session = 0;  // Once it has.
};

struct DaysWork {
  double seconds_per_question = 0.0;
  int questions = 0;
  int answered = 0;
  std::optional<WorkPart> next;        // Empty once the day is done.
  std::vector<data::RowId> left_open;  // Practice of earlier days, which today's takes the place of.
};

/// How many questions a day of so many minutes holds.
[[nodiscard]] int questions_in_day(const Student& student, int minutes, double seconds_per_question);

/// Says how much to do, and whether as a mock. Which questions they are is left to the mode.
[[nodiscard]] DaysWork days_work(const Exam& exam, const Student& student);

}  // namespace ogive::engine
