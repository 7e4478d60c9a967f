#pragma once

#include <optional>
#include <vector>

#include "ogive/analytics/learning/suspects.hpp"
#include "ogive/engine/calibration/from_logs.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// Fits the log, and again without the learners whose answers then look dishonest, whom it takes out of the evidence.
/// Empty if no learner is left.
[[nodiscard]] std::optional<JointFit> fit_honest_learners(Evidence& evidence, CalibrateOptions options);

struct SuspectLearner {
  data::Learner learner;
  analytics::Suspect finding;
};

/// The learners whose answers a calibration with the usual options would leave out now.
[[nodiscard]] std::vector<SuspectLearner> list_suspects(const Exam& exam);

}  // namespace ogive::engine
