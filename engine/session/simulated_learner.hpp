#pragma once

#include <cstdint>
#include <string_view>

#include "ogive/engine/session/session.hpp"

namespace ogive::engine {

/// Lets a simulated learner of this ability answer what is left of a session, and submits it. Whether an answer is
/// right follows the session's calibration; wrong options are drawn at random.
SessionView sit_simulated_session(const Exam& exam, std::string_view session, double ability, std::uint64_t seed);

}  // namespace ogive::engine
