#pragma once

#include <optional>
#include <string_view>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/readiness/readiness.hpp"

// Readiness as its learner may be shown it, which is without the answers in an unfinished exam.
namespace ogive::engine {

/// Throws Error::not_found for an unknown learner.
[[nodiscard]] Readiness disclosed_readiness(const Exam& exam, std::string_view learner);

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
