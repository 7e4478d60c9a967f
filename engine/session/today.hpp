#pragma once

#include <string_view>

#include "ogive/engine/session/live_session.hpp"

namespace ogive::engine {

/// The open part of the learner's work for today, or else the next one. Throws Error::conflict once it is all done.
[[nodiscard]] LiveSession take_up_today(const Exam& exam, const data::Learner& learner, SessionOptions options,
                                        std::string_view request_key, const Solved* solved);

}  // namespace ogive::engine
