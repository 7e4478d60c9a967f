#pragma once

#include <string>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/pool.hpp"

namespace ogive::engine {

/// What would keep a session from following the blueprint or a stated exposure cap, a sentence each.
[[nodiscard]] std::vector<std::string> preflight(const ItemPool& pool, const data::SessionRules& rules);

/// The same, and what only the solver can tell: the questions that are forced into every exam. Throws Error::conflict
/// if the blueprint's constraints cannot be met.
[[nodiscard]] std::vector<std::string> thorough_preflight(const ItemPool& pool, const data::SessionRules& rules);

}  // namespace ogive::engine
