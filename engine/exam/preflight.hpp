#pragma once

#include <string>
#include <vector>

#include "ogive/data/records/session.hpp"
#include "ogive/engine/exam/pool.hpp"

namespace ogive::engine {

/// What would keep a session from following the blueprint or a stated exposure cap, a sentence each.
[[nodiscard]] std::vector<std::string> preflight(const ItemPool& pool, const data::SessionRules& rules);

}  // namespace ogive::engine
