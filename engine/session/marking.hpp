#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/engine/session/session.hpp"

namespace ogive::engine {

/// The question with this answer filled in and marked. Throws Error::invalid if it is no answer to that question.
[[nodiscard]] data::SessionItem marked(data::SessionItem asked, const data::Bank& bank, const data::SessionRules& rules,
                                       const SessionAnswer& answer, data::Time now);

/// Compares the options chosen where there are any, since a change of key changes the mark.
[[nodiscard]] bool is_same_answer(const data::SessionItem& first, const data::SessionItem& second);

}  // namespace ogive::engine
