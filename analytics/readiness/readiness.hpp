#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ogive/analytics/readiness/forecast.hpp"

namespace ogive::analytics {

/// What a forecast assumes and rests on; the same for all learners of an exam.
struct Assumptions {
  PassRule rule;
  bool questions_stated = false;  // By the blueprint; otherwise assumed.
  bool pass_mark_stated = false;
  std::vector<ExamDomain> domains;
  int calibration = 0;
  std::string basis;  // The calibration's: prior, votes, logs, votes and logs, or imported.
};

/// Answers that a forecast leaves out.
struct SetAside {
  std::size_t repeats = 0;   // To a question that the learner had met before.
  std::size_t too_fast = 0;  // Given before the question could have been read.
  std::size_t disputed = 0;  // To a question that is held because its key looks wrong.
};

/// One learner's forecast at one moment.
struct Readiness {
  std::string learner;
  std::string group;
  std::int64_t created_at = 0;                   // In seconds since 1970.
  std::optional<std::int64_t> last_answered_at;  // Of the answers that count.
  Forecast forecast;
  SetAside set_aside;
  std::shared_ptr<const Assumptions> assumptions;
};

}  // namespace ogive::analytics
