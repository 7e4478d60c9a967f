#pragma once

#include <string>

#include "ogive/analytics/learning/study.hpp"
#include "ogive/engine/calibration/from_logs.hpp"

// What a calibration learns beyond the items: how learners change, and how the real exam differs from the bank.

namespace ogive::engine {

/// Learns the learners' rates. If they change as they answer, the items in `joint` are fitted anew to allow for it.
[[nodiscard]] analytics::Study allow_for_learning(const Evidence& evidence, JointFit& joint,
                                                  const CalibrateOptions& options);

/// A sentence for the owner; empty if the logs showed neither learning nor repeats.
[[nodiscard]] std::string describe_study(const analytics::Study& study);

/// Notes in the summary what the real results say, and returns that in plain words; empty without any that count.
std::string learn_from_real_results(const Evidence& evidence, data::Calibration& calibration);

}  // namespace ogive::engine
