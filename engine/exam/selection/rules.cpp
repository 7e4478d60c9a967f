#include "ogive/engine/exam/selection/rules.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "ogive/data/error.hpp"
#include "ogive/engine/exam/selection/mepv.hpp"
#include "ogive/engine/exam/selection/mfi.hpp"
#include "ogive/engine/exam/selection/mpwi.hpp"
#include "ogive/engine/exam/selection/precision_gain.hpp"

namespace ogive::engine {

namespace {

Merit by_lot(const irt::Posterior& /*ability*/, std::uint64_t seed) {
  return {.of = [seed](data::ItemIndex item) { return lot(seed, item); }};
}

// New rules go at the end.
constexpr std::array kSelectionRules{
    NamedRule{.name = "auto", .merit = expected_precision_gain, .integrates = true},
    NamedRule{.name = "mfi", .merit = fisher_information},
    NamedRule{.name = "mpwi", .merit = posterior_weighted_information, .integrates = true},
    NamedRule{.name = "mepv", .merit = expected_variance_reduction, .integrates = true},
    NamedRule{.name = "random", .merit = by_lot},
};

}  // namespace

const NamedRule& selection_rule(data::SelectionRule rule) { return kSelectionRules.at(static_cast<std::size_t>(rule)); }

data::SelectionRule selection_rule_named(std::string_view name) {
  const auto* const found = std::ranges::find(kSelectionRules, name, &NamedRule::name);
  if (found == kSelectionRules.end()) {
    throw data::Error::invalid(fmt::format("the selection rule is \"{}\", but must be one of: {}", name,
                                           fmt::join(selection_rule_names(), ", ")));
  }
  return static_cast<data::SelectionRule>(found - kSelectionRules.begin());
}

std::vector<std::string> selection_rule_names() {
  std::vector<std::string> names(kSelectionRules.size());
  std::ranges::transform(kSelectionRules, names.begin(), &NamedRule::name);
  return names;
}

Merit merit_by_rule(data::SelectionRule rule, const irt::Posterior& ability, std::uint64_t seed) {
  // As the posterior narrows past what the grid resolves, the rules that integrate over it all tend to mfi.
  const NamedRule& named = selection_rule(rule);
  return (named.integrates && !ability.fits_grid() ? fisher_information : named.merit)(ability, seed);
}

std::optional<data::ItemIndex> next_item(const irt::OutcomeTable& curves, std::span<const irt::Response> responses,
                                         data::SelectionRule rule, std::uint64_t seed) {
  irt::Posterior ability(curves);
  std::vector<bool> answered(curves.items().size());
  for (const irt::Response response : responses) {
    ability.update(response);
    answered[response.item()] = true;
  }
  std::vector<data::ItemIndex> candidates;
  for (data::ItemIndex item = 0; item < answered.size(); ++item) {
    if (!answered[item]) {
      candidates.push_back(item);
    }
  }
  return best_item(candidates, merit_by_rule(rule, ability, seed), seed);
}

}  // namespace ogive::engine
