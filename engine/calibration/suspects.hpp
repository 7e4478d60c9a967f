#pragma once

#include <vector>

#include "ogive/analytics/learning/suspects.hpp"
#include "ogive/data/records/evidence.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

struct SuspectLearner {
  data::Learner learner;
  analytics::Suspect finding;
};

/// The learners whose answers a calibration leaves out, judged under the active one.
[[nodiscard]] std::vector<SuspectLearner> list_suspects(const Exam& exam);

}  // namespace ogive::engine
