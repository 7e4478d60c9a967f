#pragma once

#include <optional>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/readiness/readiness.hpp"

// Readiness as its learner may be shown it, which is without the answers in an unfinished exam.
namespace ogive::engine {

/// Readiness when a session ended, under its calibration.
struct ReadinessThen {
  Readiness without;  // Its answers.
  Readiness with;
  std::size_t answers = 0;  // The session's, and those of them that were no first sight.
  std::size_t repeats = 0;
  std::size_t too_fast = 0;
};

/// Within the caller's transaction. Empty for a session that is open or has no answers.
[[nodiscard]] std::optional<ReadinessThen> readiness_then(const Exam& exam, const data::Session& session);

}  // namespace ogive::engine
