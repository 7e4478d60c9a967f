#include "ogive/engine/exam/practice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ogive/irt/item_model.hpp"

namespace ogive::engine {

std::vector<double> practice_shares(const ItemPool& pool, const data::SessionRules& rules, const Standing& standing) {
  const irt::Normal& population = pool.curves.population();
  const double level = (standing.ability.value_or(population).mean - population.mean) / population.sd;
  std::vector<double> shares;
  for (const PoolDomain& domain : pool.domains) {
    double misses = 0.0;
    double count = 0.0;
    for (const data::ItemIndex item : domain.items) {
      if (in_focus(pool.bank()[item], rules)) {
        misses += 1.0 - pool.curves.expected_share(item).at(level + standing.lead(item));
        count += 1.0;
      }
    }
    shares.push_back(count > 0.0 ? domain.share * std::pow(misses / count, 4) : 0.0);
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) {
    share = total > 0.0 ? share / total : 0.0;
  }
  return shares;
}

Objective within_reach(std::shared_ptr<const Standing> standing) {
  constexpr double kAim = 0.7;
  constexpr double kLeeway = 0.15;
  constexpr double kChancePerLevel = 0.3;  // Roughly what one SD of ability adds to the chance of a right answer.
  const std::optional<irt::Normal> prior = standing->ability;
  const auto merit = [standing = std::move(standing)](const Progress& progress) -> Merit {
    return {.of = [&standing, &table = progress.ability.table(), theta = progress.ability.estimate().ability,
                   seed = progress.seed](data::ItemIndex item) {
      const double ahead = standing->lead(item);
      const double chance = irt::expected_share(table.items()[item], theta + table.population().sd * ahead);
      return kLeeway * lot(seed, item) - std::abs(chance - kAim) - kChancePerLevel * ahead;
    }};
  };
  return {.merit = merit, .prior = prior};
}

bool in_focus(const data::Item& item, const data::SessionRules& rules) {
  return (rules.domain.empty() || item.domain == rules.domain) &&
         (rules.topic.empty() || std::ranges::find(item.topics, rules.topic) != item.topics.end());
}

}  // namespace ogive::engine
