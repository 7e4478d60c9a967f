#include "ogive/engine/exam/practice.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "ogive/engine/exam/kept_back.hpp"
#include "ogive/irt/item_model.hpp"

namespace ogive::engine {

static double knob(const char* n, double d) {
  const char* v = std::getenv(n);
  return v ? std::atof(v) : d;
}  // KNOB
int opening_reviews(const ItemPool& pool, const Standing& standing, int length) {
  int unseen = -static_cast<int>(kept_back_from(pool, 0, standing).size());
  for (const PoolDomain& domain : pool.domains) {
    for (const data::ItemIndex item : domain.items) {
      unseen += domain.share > 0.0 && !pool.items[item].held && !standing.has_met(item) ? 1 : 0;
    }
  }
  const int room =
      std::max(static_cast<int>(std::ceil(knob("REV", kReviewShare) * length)), length - std::max(0, unseen));
  return std::min(room, static_cast<int>(standing.reviews.size()));
}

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
    shares.push_back(count > 0.0 ? domain.share * std::pow(misses / count, knob("POW", 4)) : 0.0);
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) {
    share = total > 0.0 ? share / total : 0.0;
  }
  return shares;
}

Objective within_reach(std::shared_ptr<const Standing> standing) {
  static const double kAim = knob("AIM", 0.7);
  constexpr double kLeeway = 0.15;
  static const double kCostOfSameTopic = knob("MASS", 0.1);
  static const double kChancePerLevel =
      knob("LEAD", 0.3);  // Roughly what one SD of ability adds to the chance of a right answer.
  const std::optional<irt::Normal> prior = standing->ability;
  const auto merit = [standing = std::move(standing)](const Progress& progress) -> Merit {
    // Each further question on a topic in one sitting teaches less.
    std::map<std::uint32_t, int> asked;
    for (const data::ItemIndex item : progress.scored) {
      asked[standing->topic(item)] += standing->topic(item) == 0 ? 0 : 1;
    }
    return {.of = [&standing, &table = progress.ability.table(), theta = progress.ability.estimate().ability,
                   seed = progress.seed, asked = std::move(asked)](data::ItemIndex item) {
      const double ahead = standing->lead(item);
      const double chance = irt::expected_share(table.items()[item], theta + table.population().sd * ahead);
      const auto same = asked.find(standing->topic(item));
      return kLeeway * lot(seed, item) - std::abs(chance - kAim) - kChancePerLevel * ahead -
             (same == asked.end() ? 0.0 : kCostOfSameTopic * same->second);
    }};
  };
  return {.merit = merit, .prior = prior};
}

bool in_focus(const data::Item& item, const data::SessionRules& rules) {
  return (rules.domain.empty() || item.domain == rules.domain) &&
         (rules.topic.empty() || std::ranges::find(item.topics, rules.topic) != item.topics.end());
}

}  // namespace ogive::engine
