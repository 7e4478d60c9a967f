#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ogive/data/records/session_terms.hpp"
#include "ogive/engine/exam/selection/merit.hpp"

namespace ogive::engine {

/// The curves that the rules read.
inline constexpr irt::TableParts kSelectionParts{.probabilities = true, .information = true};

/// A way to choose the next question of an adaptive exam.
struct NamedRule {
  std::string_view name;  // In flags, JSON and the database.
  Merit (*merit)(const irt::Posterior& ability, std::uint64_t seed);
  bool integrates = false;  // Over the posterior's grid.
};

// A data::SelectionRule is a row of the table of rules; the enumeration names the released ones.
[[nodiscard]] const NamedRule& selection_rule(data::SelectionRule rule);
/// Throws Error::invalid, listing the choices.
[[nodiscard]] data::SelectionRule selection_rule_named(std::string_view name);
[[nodiscard]] std::vector<std::string> selection_rule_names();

/// The result refers to the posterior's table.
[[nodiscard]] Merit merit_by_rule(data::SelectionRule rule, const irt::Posterior& ability, std::uint64_t seed);

/// The best item that a learner has not answered, with no exposure or content control; empty if none is left.
[[nodiscard]] std::optional<data::ItemIndex> next_item(const irt::OutcomeTable& curves,
                                                       std::span<const irt::Response> responses,
                                                       data::SelectionRule rule, std::uint64_t seed);

}  // namespace ogive::engine
