#pragma once

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/engine/workspace.hpp"

namespace ogive::engine {

/// As much of a bank as the audit needs to judge one question: all that the log holds answers to, those that may be its
/// duplicates, and the first 200, which show what words are common.
[[nodiscard]] data::Bank load_surroundings(const Exam& exam, data::RowId item);

}  // namespace ogive::engine
