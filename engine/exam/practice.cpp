#include "ogive/engine/exam/practice.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "ogive/irt/item_model.hpp"

namespace ogive::engine {

int opening_reviews(const ItemPool& pool, const Standing& standing, std::span<const data::ItemIndex> kept_back,
                    int length) {
  constexpr double kWorthOfRepeat = 0.5;
  // Practice gains more where the exam asks more, and where the learner is weaker.
  const auto worth = [&](data::ItemIndex item) {
    const PoolDomain& domain = pool.domains[pool.items[item].domain];
    return domain.share / std::max(1, domain.capacity) * std::exp(-standing.lead(item));
  };
  std::vector<bool> kept(pool.items.size());
  for (const data::ItemIndex item : kept_back) {
    kept[item] = true;
  }
  const int most = std::min(length, static_cast<int>(standing.reviews.size()));
  std::vector<std::pair<double, bool>> candidates;  // Worth, and whether it is a review.
  candidates.reserve(pool.items.size());
  for (const data::ItemIndex item : std::span(standing.reviews).first(static_cast<std::size_t>(most))) {
    candidates.emplace_back(kWorthOfRepeat * worth(item), true);
  }
  for (const PoolDomain& domain : pool.domains) {
    for (const data::ItemIndex item : domain.items) {
      if (!kept[item] && !pool.items[item].held && !standing.has_met(item)) {
        candidates.emplace_back(worth(item), false);
      }
    }
  }
  const auto end = candidates.begin() + std::min<std::ptrdiff_t>(length, std::ssize(candidates));
  std::ranges::nth_element(candidates, end, std::greater<>());
  const auto earned = std::count_if(candidates.begin(), end, [](const auto& one) { return one.second; });
  const double least = std::max(1.0, std::round(kLeastReviewShare * length));
  return std::min(most, std::max(static_cast<int>(earned), static_cast<int>(least)));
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
  constexpr double kCostOfSameTopic = 0.1;
  constexpr double kChancePerLevel = 0.3;  // Roughly what one SD of ability adds to the chance of a right answer.
  const std::optional<irt::Normal> prior = standing->ability;
  const auto merit = [standing = std::move(standing)](const Progress& progress) -> Merit {
    // Each further question on a topic in one sitting teaches less.
    std::map<std::uint32_t, int> asked;
    for (const data::ItemIndex item : progress.scored) {
      asked[standing->topic(item)] += standing->topic(item) == 0 ? 0 : 1;
    }
    const auto merit_off_aim = [&standing, seed = progress.seed, asked = std::move(asked)](data::ItemIndex item,
                                                                                           double off_aim) {
      const auto same = asked.find(standing->topic(item));
      return kLeeway * lot(seed, item) - off_aim - kChancePerLevel * standing->lead(item) -
             (same == asked.end() ? 0.0 : kCostOfSameTopic * same->second);
    };
    return {.of =
                [&standing, &table = progress.ability.table(), theta = progress.ability.estimate().ability,
                 merit_off_aim](data::ItemIndex item) {
                  const double chance =
                      irt::expected_share(table.items()[item], theta + table.population().sd * standing->lead(item));
                  return merit_off_aim(item, std::abs(chance - kAim));
                },
            .at_most = [merit_off_aim](data::ItemIndex item) { return merit_off_aim(item, 0.0); }};
  };
  return {.merit = merit, .prior = prior};
}

bool in_focus(const data::Item& item, const data::SessionRules& rules) {
  const auto allows = [](const std::string& one, const std::vector<std::string>& more,
                         std::span<const std::string> own) {
    return (one.empty() && more.empty()) || (!one.empty() && std::ranges::count(own, one) > 0) ||
           std::ranges::find_first_of(own, more) != own.end();
  };
  return allows(rules.domain, rules.domains, {&item.domain, 1}) && allows(rules.topic, rules.topics, item.topics);
}

void keep_to_quiz(const ItemPool& pool, const data::SessionRules& rules, const Standing& standing,
                  Constraints& constraints) {
  const bool only_unseen = rules.only == "unseen";
  if (rules.items.empty() && !only_unseen) {
    return;
  }
  std::vector<bool> listed(pool.items.size(), rules.items.empty());
  for (const data::ItemIndex item : rules.items) {
    listed[item] = true;
  }
  for (data::ItemIndex item = 0; item < listed.size(); ++item) {
    if (!listed[item] || (only_unseen && standing.has_met(item))) {
      constraints.barred.push_back(item);
    }
  }
  // The assembler leaves a passage once its other questions are less pressing, and never returns to it. So the listed
  // ones are made equally pressing.
  for (const data::ItemIndex item : rules.items) {
    if (const std::vector<data::ItemIndex>& passage = pool.passages.items[pool.passages.of_item[item]];
        !passage.empty()) {
      constraints.wear[item] = constraints.wear[passage.front()];
      if (rules.only != "missed" && rules.only != "due") {
        std::erase(constraints.reviews, item);
      }
    }
  }
}

}  // namespace ogive::engine
