#pragma once

#include "ogive/data/results/response_log.hpp"
#include "ogive/irt/responses.hpp"

namespace ogive::engine {

/// Each learner's first attempt at each item, numbered as in log.learners and log.items. Throws data::Error if a row
/// has an answer but no mark, since no key is at hand.
[[nodiscard]] irt::Responses first_attempts_of(const data::ResponseLog& log);

}  // namespace ogive::engine
