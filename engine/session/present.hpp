#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/pool.hpp"
#include "ogive/engine/learners/withheld_keys.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// From a stored session to what its learner may see.

namespace ogive::engine {

/// "s12" for row 12, and back.
[[nodiscard]] std::string session_id(data::RowId row);
[[nodiscard]] std::optional<data::RowId> session_row(std::string_view id);

/// The first moment at which a timed session takes no more answers.
[[nodiscard]] std::optional<data::Time> deadline_of(const data::Session& session);

/// A question as a response of the log. One that has no answer is wrong.
[[nodiscard]] data::Response as_response(const data::Session& session, const data::SessionItem& answered);
[[nodiscard]] SessionSummary summarise_session(const Exam& exam, const data::Bank& bank, const data::Session& session);
/// For a caller that knows what the learner's other sessions withhold, as is the next.
[[nodiscard]] SessionSummary summarise_session(const Exam& exam, const data::Bank& bank, const data::Session& session,
                                               const WithheldKeys& withheld);
[[nodiscard]] SessionView present_session(const Exam& exam, const ItemPool& pool, const data::Session& session,
                                          const WithheldKeys& withheld);
[[nodiscard]] ReviewedQuestion review_question(const data::Bank& bank, const data::Session& session,
                                               std::size_t position, const WithheldKeys& withheld);
[[nodiscard]] std::optional<ChanceThen> present_chance(const Exam& exam, const data::Session& session);

}  // namespace ogive::engine
