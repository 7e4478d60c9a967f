#include "ogive/engine/exam/specification/typical_mix.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/data/vectors.hpp"

namespace ogive::engine {
namespace {

/// The rules, and last the number of questions on passages that a stated number of passages allows.
std::vector<Rule> with_passage_questions(const Specification& specification) {
  std::vector<Rule> rules = specification.rules();
  if (const data::PassageRule& stated = specification.bank().blueprint.assembly.passages; stated.count) {
    Rule& rule = rules.emplace_back();
    double longest = 0.0;
    for (const ItemList& items : specification.passages().items) {
      rule.items.insert(rule.items.end(), items.begin(), items.end());
      longest = std::max(longest, static_cast<double>(items.size()));
    }
    rule.max = *stated.count * std::min<double>(longest, stated.max_questions.value_or(specification.length()));
    rule.min = std::min(rule.max, static_cast<double>(*stated.count) * stated.min_questions.value_or(1));
  }
  return rules;
}

/// Questions that the rules shut out only between them, as when all must be hard, fade as one over the sweeps.
void drop_fading(const std::vector<double>& half_way, std::vector<double>& chances) {
  constexpr double kFading = 0.7;
  std::ranges::transform(chances, half_way, chances.begin(),
                         [](double now, double before) { return now < std::min(1.0, kFading * before) ? 0.0 : now; });
}

}  // namespace

std::vector<double> typical_mix(const Specification& specification) {
  constexpr int kMostSweeps = 120;
  constexpr int kFadedBy = 100;
  constexpr double kSettled = 1e-3;
  constexpr double kMostFactor = 1e4;  // Rules that contradict each other would pull apart for ever.
  const std::vector<Rule> rules = with_passage_questions(specification);
  const bool has_counts = !specification.bank().blueprint.assembly.constraints.empty();
  std::vector<double> chances = data::vector_of(specification.bank().items(), [](const data::Item& item) {
    return item.status == data::ItemStatus::active ? 1.0 : 0.0;
  });
  std::vector<double> factors(rules.size(), 1.0);
  std::vector<double> half_way;
  double change = 1.0;
  for (int sweep = 0; sweep < kMostSweeps && change > kSettled; ++sweep) {
    change = 0.0;
    if (sweep == kFadedBy / 2) {
      half_way = chances;
    } else if (sweep == kFadedBy) {
      drop_fading(half_way, chances);
    }
    for (std::size_t number = 0; number < rules.size(); ++number) {
      const Rule& rule = rules[number];
      double sum = 0.0;
      for (const data::ItemIndex item : rule.items) {
        sum += sweep == 0 ? chances[item] : std::min(1.0, chances[item]);
      }
      if (!rule.is_a_count() || (rule.kind == Rule::Kind::mix && has_counts) || sum <= 0.0) {
        continue;
      }
      // A rule's factor differs from 1 only as far as it must to hold the sum at a bound.
      const double factor =
          std::min(kMostFactor, factors[number] * std::clamp(sum / factors[number], rule.min, rule.max) / sum);
      const double step =
          (rule.max > 0.0 ? std::max(factor, 1.0 / (kMostFactor * kMostFactor)) : 0.0) / factors[number];
      for (const data::ItemIndex item : rule.items) {
        chances[item] *= step;
      }
      factors[number] *= step;
      change = std::max(change, std::abs(step - 1.0));
    }
  }
  std::ranges::for_each(chances, [](double& chance) { chance = std::min(1.0, chance); });
  return chances;
}

}  // namespace ogive::engine
