#pragma once

#include <string>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/session/session.hpp"

// Between the answer to a question with parts as it is stored, and as one session shows and takes it.

namespace ogive::engine {

/// Throws Error::invalid for an answer that does not fit the question.
[[nodiscard]] std::string typed_answer(const data::Item& item, const data::SessionRules& rules,
                                       const SessionAnswer& answer);

[[nodiscard]] std::vector<QuestionPart> present_parts(const data::Item& item, const data::SessionRules& rules);

[[nodiscard]] std::vector<ReviewedPart> review_parts(const data::Item& item, const data::SessionRules& rules,
                                                     const std::string& typed);

}  // namespace ogive::engine
