#include "ogive/engine/exam/loop.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

using data::ItemIndex;
using data::SelectionRule;
using data::SessionMode;
using data::StopReason;

std::vector<std::size_t> every_domain(const ItemPool& pool) {
  std::vector<std::size_t> domains(pool.domains.size());
  std::iota(domains.begin(), domains.end(), 0);
  return domains;
}

/// Otherwise the domains' shares are only a guide: the bank's own mix, or a tilt toward what needs practice.
bool is_bound_by_blueprint(const ItemPool& pool, const data::SessionRules& rules) {
  return rules.mode != SessionMode::practice && !pool.bank().blueprint.domains.empty();
}

ContentBalance content_balance(const ItemPool& pool, const data::SessionRules& rules,
                               const std::optional<PracticePlan>& practice) {
  const std::vector<double> shares = practice ? practice->shares : pool.shares();
  const bool exact = is_bound_by_blueprint(pool, rules) && rules.min_length == rules.max_length;
  return {shares, rules.max_length, exact ? apportion(shares, rules.max_length, rules.seed) : std::vector<int>{}};
}

double surplus_right(const ItemPool& pool, ItemIndex item) {
  return pool.items[item].share_right - pool.domains[pool.items[item].domain].typical_share_right;
}

/// For a mock: any item by lot, so long as the questions still to come can bring the form back to typical difficulty.
Merit form_merit(const ItemPool& pool, double surplus_so_far, int still_to_come, std::uint64_t seed) {
  constexpr double kFinalLeeway = 0.03;  // In questions right.
  constexpr double kLeewayPerQuestion = 0.08;
  const auto merit = [&pool, surplus_so_far, leeway = kFinalLeeway + kLeewayPerQuestion * still_to_come,
                      seed](ItemIndex item) {
    const double gap = std::abs(surplus_so_far + surplus_right(pool, item));
    return gap <= leeway ? lot(seed, item) : -gap;
  };
  return {.of = merit};
}

}  // namespace

SessionLoop::SessionLoop(const ItemPool& pool, data::SessionRules rules, Circumstances circumstances)
    : pool_(pool),
      rules_(std::move(rules)),
      circumstances_(std::move(circumstances)),
      ability_(pool.curves),
      content_(content_balance(pool, rules_, circumstances_.practice)),
      times_seen_(pool.items.size()),
      barred_(pool.items.size()),
      group_used_(pool.items.size()) {
  for (const ItemIndex item : circumstances_.seen) {
    ++times_seen_[item];
  }
  for (const ItemIndex item : circumstances_.unavailable) {
    barred_[item] = true;
  }
  if (circumstances_.practice) {
    for (ItemIndex item = 0; item < barred_.size(); ++item) {
      barred_[item] = barred_[item] || !in_focus(pool.bank()[item], rules_);
    }
    for (const irt::Response earlier : circumstances_.practice->marks) {
      ability_.update(earlier);
    }
  }
}

Step SessionLoop::next() const {
  if (const std::optional<StopReason> reason = reason_to_stop(rules_, scored_, ability_, circumstances_.forecaster)) {
    return *reason;
  }
  if (const std::optional<ItemIndex> item = is_pilot_due() ? choose_pilot() : std::nullopt) {
    return Ask{.item = *item, .pilot = true};
  }
  if (const std::optional<ItemIndex> item = due_review()) {
    return Ask{.item = *item};
  }
  if (const std::optional<ItemIndex> item = choose_scored()) {
    return Ask{.item = *item};
  }
  return StopReason::pool_exhausted;
}

void SessionLoop::ask(Ask question) {
  group_used_[pool_.items[question.item].group] = true;
  if (question.pilot) {
    ++pilots_;
    return;
  }
  ++scored_;
  content_.count(pool_.items[question.item].domain);
  surplus_right_ += surplus_right(pool_, question.item);
}

void SessionLoop::mark(Ask question, bool correct) {
  if (!question.pilot) {
    ability_.update({question.item, correct});
  }
}

int SessionLoop::questions_left() const {
  std::vector<bool> free_groups(pool_.items.size());
  for (const PoolDomain& domain : pool_.domains) {
    for (const ItemIndex item : domain.items) {
      if (is_free(item)) {
        free_groups[pool_.items[item].group] = true;
      }
    }
  }
  return static_cast<int>(std::ranges::count(free_groups, true));
}

bool SessionLoop::is_free(ItemIndex item) const {
  const PoolItem& entry = pool_.items[item];
  return !barred_[item] && !group_used_[entry.group] && (!entry.held || rules_.mode == SessionMode::practice);
}

bool SessionLoop::is_pilot_due() const {
  // One falls by lot in each equal stretch of the shortest possible session.
  const double place = (pilots_ + lot(~rules_.seed, static_cast<ItemIndex>(pilots_))) * rules_.min_length;
  return pilots_ < rules_.pilots && scored_ >= std::floor(place / rules_.pilots);
}

std::optional<ItemIndex> SessionLoop::due_review() const {
  if (!circumstances_.practice || scored_ % 2 != 0) {  // Every other question is left for new ground.
    return std::nullopt;
  }
  const Items& due = circumstances_.practice->due;
  const auto found = std::ranges::find_if(due, [this](ItemIndex item) { return is_free(item); });
  return found == due.end() ? std::nullopt : std::optional(*found);
}

std::optional<ItemIndex> SessionLoop::choose_pilot() const {
  // A pilot must not take a question that the scored part needs.
  const auto spare = [this](const PoolDomain& domain) {
    return domain.capacity - pilots_ > std::ceil(domain.share * rules_.max_length - 1e-9);
  };
  std::vector<std::size_t> domains = every_domain(pool_);
  std::erase_if(domains, [&](std::size_t domain) { return !spare(pool_.domains[domain]); });
  // Recent answers to the item still await the next calibration, and each leaves less to learn.
  return best_within_cap(
      freshest_items(domains, true).items, calibration_merit(ability_),
      [](double gain, const ItemExposure& exposure) { return gain / (1.0 + gain * exposure.count); });
}

std::optional<ItemIndex> SessionLoop::choose_scored() const {
  const Items candidates = scored_candidates();
  if (rules_.mode == SessionMode::practice) {
    return best_item(candidates, scored_merit(), step_seed());
  }
  if (rules_.mode == SessionMode::mock || rules_.select != SelectionRule::automatic) {
    return best_within_cap(candidates, scored_merit());
  }
  return best_within_cap(candidates, scored_merit(),
                         [](double gain, const ItemExposure& exposure) { return gain * scarcity_discount(exposure); });
}

/// The free items that the learner has seen least often. Of those, a scored question takes calibrated ones first, and
/// practice takes held ones last of all.
SessionLoop::Shortlist SessionLoop::freshest_items(std::span<const std::size_t> domains, bool pilot) const {
  constexpr std::uint32_t kLastRank = std::numeric_limits<std::uint32_t>::max();
  Shortlist freshest{.rank = kLastRank};
  for (const std::size_t domain : domains) {
    for (const ItemIndex item : pool_.domains[domain].items) {
      const PoolItem& entry = pool_.items[item];
      const std::uint32_t rank = entry.held ? kLastRank : 2 * times_seen_[item] + (pilot || entry.calibrated ? 0 : 1);
      if (rank <= freshest.rank && is_free(item)) {
        if (rank < freshest.rank) {
          freshest = {.rank = rank};
        }
        freshest.items.push_back(item);
      }
    }
  }
  return freshest;
}

SessionLoop::Items SessionLoop::scored_candidates() const {
  Shortlist open = freshest_items(content_.open_domains(), false);
  const bool bound = is_bound_by_blueprint(pool_, rules_);
  if (!open.items.empty() && (bound || open.rank == 0)) {
    return std::move(open.items);
  }
  const std::vector<std::size_t> by_need = content_.domains_by_need();
  const std::uint32_t best_rank = freshest_items(by_need, false).rank;
  if (!open.items.empty() && open.rank == best_rank) {
    return std::move(open.items);
  }
  for (const std::size_t domain : by_need) {
    if (Shortlist list = freshest_items({&domain, 1}, false);
        !list.items.empty() && (bound || list.rank == best_rank)) {
      return std::move(list.items);
    }
  }
  return freshest_items(every_domain(pool_), false).items;
}

Merit SessionLoop::scored_merit() const {
  if (rules_.mode == SessionMode::mock) {
    return form_merit(pool_, surplus_right_, rules_.max_length - scored_ - 1, step_seed());
  }
  if (rules_.mode == SessionMode::practice && rules_.select == SelectionRule::automatic) {
    return practice_merit(ability_, step_seed());
  }
  return merit_by_rule(rules_.select, ability_, step_seed());
}

ItemExposure SessionLoop::exposure_of(ItemIndex item) const {
  const PoolDomain& domain = pool_.domains[pool_.items[item].domain];
  return {.count = circumstances_.exposure.count(item),
          .sessions = circumstances_.exposure.sessions,
          .cap = exposure_cap(rules_.max_exposure, domain.share * rules_.max_length / std::max(1, domain.capacity))};
}

/// Where every candidate is over its cap, the least exposed: the content comes first.
std::optional<ItemIndex> SessionLoop::best_within_cap(const Items& candidates, const Merit& merit,
                                                      ExposureDiscount discount) const {
  const auto within_cap = [&](ItemIndex item, double gain) -> std::optional<double> {
    const ItemExposure exposure = exposure_of(item);
    if (!exposure.is_within_cap()) {
      return std::nullopt;
    }
    return discount != nullptr ? discount(gain, exposure) : gain;
  };
  if (const std::optional<ItemIndex> best = best_item(candidates, merit, step_seed(), within_cap)) {
    return best;
  }
  const auto room = [this](ItemIndex item) { return exposure_of(item).room(); };
  return best_item(candidates, {.of = room}, step_seed());
}

std::uint64_t SessionLoop::step_seed() const {
  return irt::Random(rules_.seed, static_cast<std::uint64_t>(scored_) + static_cast<std::uint64_t>(pilots_))();
}

}  // namespace ogive::engine
