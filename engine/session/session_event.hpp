#pragma once

#include <span>

#include "ogive/data/records/item.hpp"
#include "ogive/engine/session/views.hpp"
#include "ogive/engine/workspace.hpp"

// Both run within the caller's write transaction.

namespace ogive::engine {

/// Adds the end of a finished session to the event feed, unless its learner is a guest.
void tell_feed_of_end(const Exam& exam, data::RowId learner, const SessionSummary& summary);

/// The same for those of these sessions that are finished, in the order in which they ended.
void tell_feed_of_past_sessions(const Exam& exam, std::span<const data::RowId> sessions);

}  // namespace ogive::engine
