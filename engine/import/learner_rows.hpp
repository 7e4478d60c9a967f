#pragma once

#include "ogive/data/results/response_log.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// A log's rows by learner, as LogRows::by_learner gives them. Where several of its names mean one learner, being
/// spellings of each other or merged ids, the first has the rows of all and the others have none.
[[nodiscard]] data::LogRows::Grouped rows_by_learner(const Exam& exam, const data::ResponseLog& log);

}  // namespace ogive::engine
