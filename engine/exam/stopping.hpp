#pragma once

#include <optional>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/curves.hpp"

namespace ogive::engine {

class Forecaster;

/// Why a session that has asked `scored` questions ends now, if it does. Pass or fail is known once the readiness
/// forecast from its answers alone is that sure; only that rule needs the `forecaster`.
[[nodiscard]] std::optional<data::StopReason> reason_to_stop(const data::SessionRules& rules, int scored,
                                                             const AbilityTracker& ability,
                                                             const Forecaster* forecaster);

/// Whether a score reaches the pass mark, or the middle of its range.
[[nodiscard]] bool is_pass(const data::Blueprint& blueprint, int right, int questions);

/// The first moment at which a timed session takes no more answers.
[[nodiscard]] std::optional<data::Time> deadline_of(const data::Session& session);

}  // namespace ogive::engine
