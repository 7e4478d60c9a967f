#include "ogive/engine/exam/specification/conflict.hpp"

#include <algorithm>
#include <chrono>
#include <span>

#include "ogive/data/vectors.hpp"
#include "ogive/engine/exam/solver/solve.hpp"

namespace ogive::engine {
namespace {

using Conflicts = std::function<bool(const RuleSet&)>;

/// Drops ever smaller stretches of rules, as long as the rest still conflict.
RuleSet irreducible(RuleSet rules, const Conflicts& conflicts) {
  for (std::ptrdiff_t stretch = std::ssize(rules); stretch > 1;) {
    stretch = (stretch + 1) / 2;
    for (std::ptrdiff_t from = 0; from < std::ssize(rules);) {
      RuleSet rest = rules;
      rest.erase(rest.begin() + from, rest.begin() + std::min(from + stretch, std::ssize(rest)));
      if (conflicts(rest)) {
        rules = std::move(rest);
      } else {
        from += stretch;
      }
    }
  }
  return rules;
}

/// Adds to `met` as many of `others` as can hold beside it, and lists the rest in `left_out`.
void grow(RuleSet& met, std::span<const std::size_t> others, RuleSet& left_out, const Conflicts& conflicts) {
  const std::size_t size = met.size();
  met.insert(met.end(), others.begin(), others.end());
  if (!conflicts(met)) {
    return;
  }
  met.resize(size);
  if (others.size() <= 1) {
    left_out.insert(left_out.end(), others.begin(), others.end());
    return;
  }
  grow(met, others.first(others.size() / 2), left_out, conflicts);
  grow(met, others.subspan(others.size() / 2), left_out, conflicts);
}

/// The fewest of the rules that hold one from each set.
RuleSet fewest_that_hit(const RuleSet& rules, const std::vector<RuleSet>& sets) {
  Program program;
  std::vector<std::vector<Program::Entry>> entries(std::ranges::max(rules) + 1);
  for (const RuleSet& set : sets) {
    const int row = program.add_row({.min = 1.0});
    for (const std::size_t rule : set) {
      entries[rule].push_back({row});
    }
  }
  for (const std::size_t rule : rules) {
    program.add_column(-1.0, entries[rule]);
  }
  const Solution solution = solve(program, {}, {.gap = 0.99, .proves = true});
  return solution.picks ? data::vector_of(*solution.picks, [&](int column) { return rules[column]; }) : rules;
}

}  // namespace

// Every conflict holds a rule from each set whose removal ends all conflicts. So the fewest rules that hit the known
// such sets are a smallest conflict as soon as they are one at all (after Bailey & Stuckey 2005, PADL).
RuleSet smallest_conflict(const RuleSet& rules, const Conflicts& conflicts) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  RuleSet best = irreducible(rules, conflicts);
  std::vector<RuleSet> corrections;
  RuleSet hitting;
  while (hitting.size() < best.size() && std::chrono::steady_clock::now() < deadline) {
    if (conflicts(hitting)) {
      best = hitting;
      break;
    }
    RuleSet others = rules;
    std::erase_if(others, [&](std::size_t rule) { return std::ranges::find(hitting, rule) != hitting.end(); });
    grow(hitting, others, corrections.emplace_back(), conflicts);
    hitting = fewest_that_hit(rules, corrections);
  }
  std::ranges::sort(best);
  return best;
}

}  // namespace ogive::engine
