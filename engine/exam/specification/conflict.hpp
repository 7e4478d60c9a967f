#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace ogive::engine {

/// Numbers of rules.
using RuleSet = std::vector<std::size_t>;

/// A smallest subset of `rules` that conflicts, in rising order. They must conflict as a whole. If the search for a
/// smallest takes more than a few seconds, it is one from which no rule can be left out.
[[nodiscard]] RuleSet smallest_conflict(const RuleSet& rules, const std::function<bool(const RuleSet&)>& conflicts);

}  // namespace ogive::engine
