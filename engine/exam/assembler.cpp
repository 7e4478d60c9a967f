#include "ogive/engine/exam/assembler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "ogive/irt/random.hpp"

namespace ogive::engine {
namespace {

using data::ItemIndex;
using data::StopReason;

constexpr std::uint32_t kLastRank = std::numeric_limits<std::uint32_t>::max();

std::vector<std::size_t> every_domain(const ItemPool& pool) {
  std::vector<std::size_t> domains(pool.domains.size());
  std::iota(domains.begin(), domains.end(), 0);
  return domains;
}

ContentBalance content_balance(const Constraints& constraints, std::uint64_t seed) {
  const int length = constraints.stopping.max_length;
  const bool exact = constraints.shares_bind && constraints.stopping.min_length == length;
  return {constraints.shares, length, exact ? apportion(constraints.shares, length, seed) : std::vector<int>{}};
}

}  // namespace

Assembler::Assembler(const ItemPool& pool, Constraints constraints, Objective objective, std::uint64_t seed)
    : pool_(pool),
      constraints_(std::move(constraints)),
      objective_(std::move(objective)),
      seed_(seed),
      ability_(pool.curves),
      content_(content_balance(constraints_, seed)),
      barred_(pool.items.size()),
      group_used_(pool.items.size()) {
  if (objective_.prior) {
    aim_.emplace(pool.curves, *objective_.prior);
  }
  constraints_.wear.resize(pool.items.size());
  for (const ItemIndex item : constraints_.barred) {
    barred_[item] = true;
  }
  if (constraints_.shadowing) {
    shadow_.emplace(pool.real_exam(), constraints_.stopping.max_length, constraints_.shadowing->planned);
  }
}

Step Assembler::next() {
  const std::optional<StopReason> reason = constraints_.stopping.reason(scored(), pool_, ability_);
  if (reason && (!shadow_ || scored() >= constraints_.stopping.max_length)) {
    return *reason;
  }
  const std::optional<ItemIndex> item = shadow_ ? next_by_shadow(reason.has_value()) : next_by_shares();
  if (!item) {
    return reason.value_or(StopReason::pool_exhausted);
  }
  if (const std::optional<ItemIndex> pilot = is_pilot_due() ? choose_pilot(*item) : std::nullopt) {
    return Ask{.item = *pilot, .pilot = true};
  }
  return Ask{.item = *item};
}

void Assembler::ask(Ask question) {
  const auto bar = [this](const Items& items) {
    for (const ItemIndex item : items) {
      barred_[item] = true;
    }
  };
  group_used_[pool_.items[question.item].group] = true;
  if (const std::uint32_t passage = pool_.passages.of_item[question.item]; passage != open_passage_) {
    bar(pool_.passages.items[std::exchange(open_passage_, passage)]);
  }
  if (pool_.has_constraints()) {
    for (const std::uint32_t number : pool_.real_exam().rules_of(question.item)) {
      if (const Rule& rule = pool_.real_exam().rules()[number]; rule.kind == Rule::Kind::enemies) {
        bar(rule.items);
      }
    }
  }
  if (shadow_) {
    shadow_->ask(question.item, question.pilot);
  }
  if (question.pilot) {
    ++pilots_;
    return;
  }
  scored_.push_back(question.item);
  // Reviews come on top of the shares, or they would use up those of the weak domains.
  if (!is_review(question.item)) {
    content_.count(pool_.items[question.item].domain);
  }
}

void Assembler::mark(Ask question, irt::Response answer) {
  if (!question.pilot) {
    ability_.update(answer);
  }
  if (!question.pilot && aim_) {
    aim_->update(ability_.responses().back());
  }
}

std::vector<Ask> Assembler::ask_all() {
  std::vector<Ask> questions;
  for (Step step = next(); std::holds_alternative<Ask>(step); step = next()) {
    ask(questions.emplace_back(std::get<Ask>(step)));
  }
  return questions;
}

int Assembler::questions_left() const {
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

bool Assembler::is_free(ItemIndex item) const {
  const PoolItem& entry = pool_.items[item];
  return !barred_[item] && !group_used_[entry.group] && (!entry.held || constraints_.allows_held);
}

bool Assembler::is_pilot_due() const {
  // One falls by lot in each equal stretch of the shortest possible session.
  const double place = (pilots_ + lot(~seed_, static_cast<ItemIndex>(pilots_))) * constraints_.stopping.min_length;
  return pilots_ < constraints_.pilots && scored() >= std::floor(place / constraints_.pilots);
}

std::optional<ItemIndex> Assembler::due_review() const {
  // Unless they open the session, every other question is left for new ground.
  if (constraints_.opening_reviews ? scored() >= *constraints_.opening_reviews : scored() % 2 != 0) {
    return std::nullopt;
  }
  const Items& due = constraints_.reviews;
  const auto found = std::ranges::find_if(due, [this](ItemIndex item) { return is_free(item); });
  return found == due.end() ? std::nullopt : std::optional(*found);
}

bool Assembler::is_review(ItemIndex item) const {
  return std::ranges::find(constraints_.reviews, item) != constraints_.reviews.end();
}

/// The first question on the lead's passage that is as fit to be asked as the lead is.
std::optional<ItemIndex> Assembler::first_beside(ItemIndex lead) const {
  const auto within_cap = [this](ItemIndex item) {
    return !constraints_.exposure || exposure_of(item).is_within_cap();
  };
  for (const ItemIndex item : pool_.passages.items[pool_.passages.of_item[lead]]) {
    const bool alike = is_review(lead) ? is_review(item) : constraints_.wear[item] <= constraints_.wear[lead];
    const bool has_room = !constraints_.shares_bind || content_.has_room(pool_.items[item].domain);
    if (is_free(item) && !pool_.bank()[item].is_retired() &&
        (item == lead || (alike && has_room && !pool_.items[item].held && (within_cap(item) || !within_cap(lead))))) {
      return item;
    }
  }
  return std::nullopt;
}

std::optional<ItemIndex> Assembler::next_by_shares() const {
  if (const std::optional<ItemIndex> item =
          open_passage_ != 0 && !scored_.empty() ? first_beside(scored_.back()) : std::nullopt) {
    return item;
  }
  std::optional<ItemIndex> lead = due_review();
  lead = lead ? lead : choose_scored();
  return lead ? first_beside(*lead).value_or(*lead) : lead;
}

// A question's worth is its merit on a scale of 0 to 1. Each cost is large enough to outrank what comes after it in
// the order of docs/exams.md: first what the learner has seen, then the exposure cap.
TestRequest Assembler::shadow_request() const {
  constexpr double kCostOfRank = 6.0;
  constexpr std::uint32_t kMostRanks = 16;
  constexpr double kCostOverCap = 3.0;
  constexpr double kTieBreak = 1e-4;
  const std::uint64_t seed = step_seed();
  const Merit merit = objective_.merit({aim_ ? *aim_ : ability_, scored_, seed});
  std::vector<Candidate> candidates;
  candidates.reserve(pool_.items.size());
  double most_merit = std::numeric_limits<double>::min();
  std::uint32_t least_rank = kLastRank;
  for (const PoolDomain& domain : pool_.domains) {
    for (const ItemIndex item : domain.items) {
      if (is_free(item)) {
        most_merit =
            std::max(most_merit, candidates.emplace_back(Candidate{item, std::max(0.0, merit.of(item))}).worth);
        least_rank = std::min(least_rank, rank_of(item, false));
      }
    }
  }
  for (auto& [item, worth] : candidates) {
    const ItemExposure exposure = constraints_.exposure ? exposure_of(item) : ItemExposure{};
    if (!exposure.is_within_cap()) {
      worth = -kCostOverCap + exposure.room() / exposure.sessions;
    } else {
      worth *= (objective_.saves_scarce_items ? scarcity_discount(exposure) : 1.0) / most_merit;
    }
    worth += kTieBreak * lot(seed, item) - kCostOfRank * std::min(rank_of(item, false) - least_rank, kMostRanks);
  }

  constexpr double kGapPerQuestion = 0.005;
  constexpr double kGapOfForm = 1.0;  // Its merits are lots, so only the costs matter.
  TestRequest request = shadow_->request(std::move(candidates));
  request.limits.seconds = constraints_.shadowing->seconds;
  request.limits.gap = objective_.form_balances ? kGapOfForm : kGapPerQuestion * (request.length - scored());
  if (objective_.form_balances) {
    request.balances = objective_.form_balances();
  }
  return request;
}

std::optional<ItemIndex> Assembler::next_by_shadow(bool may_stop) {
  const bool first = scored_.empty() && pilots_ == 0;
  if (first) {
    shadow_->plan(pool_.real_exam().example(constraints_.shadowing->all_kinds));
  }
  if (first || !objective_.form_balances) {
    shadow_->refresh(shadow_request());
  }
  return shadow_->next(may_stop);
}

std::optional<ItemIndex> Assembler::choose_pilot(ItemIndex next) const {
  const std::uint32_t going_on = pool_.passages.of_item[next] == open_passage_ ? open_passage_ : 0;
  const auto fits = [&](ItemIndex item) {
    return pool_.passages.of_item[item] == going_on && (!shadow_ || shadow_->has_place_for(item, next));
  };
  // A pilot must not take a question that the scored part needs.
  const auto spare = [this](const PoolDomain& domain) {
    return shadow_ || domain.capacity - pilots_ > std::ceil(domain.share * constraints_.stopping.max_length - 1e-9);
  };
  std::vector<std::size_t> domains = every_domain(pool_);
  std::erase_if(domains, [&](std::size_t domain) { return !spare(pool_.domains[domain]); });
  // Recent answers to the item still await the next calibration, and each leaves less to learn.
  return best_or_least_exposed(
      freshest_items(domains, true, fits).items, calibration_merit(ability_),
      [](double gain, const ItemExposure& exposure) { return gain / (1.0 + gain * exposure.count); });
}

std::optional<ItemIndex> Assembler::choose_scored() const {
  const ExposureDiscount save = [](double gain, const ItemExposure& exposure) {
    return gain * scarcity_discount(exposure);
  };
  const ExposureDiscount discount = objective_.saves_scarce_items ? save : nullptr;
  const Merit merit = objective_.merit({aim_ ? *aim_ : ability_, scored_, step_seed()});
  const std::optional<ItemIndex> item =
      pool_.is_large() ? best_within_cap(few_candidates(), merit, discount) : std::nullopt;
  return item ? item : best_or_least_exposed(scored_candidates(), merit, discount);
}

/// Some of scored_candidates(), found in a time that does not grow with the pool. None where fresh questions are
/// scarce.
Assembler::Items Assembler::few_candidates() const {
  constexpr std::size_t kWanted = 256;
  constexpr std::size_t kLeastOfDomain = 32;
  constexpr std::size_t kDrawsEach = 4;
  const std::vector<std::size_t> domains = content_.open_domains();
  const std::size_t each = std::max(kLeastOfDomain, kWanted / std::max<std::size_t>(1, domains.size()));
  const irt::Normal& population = pool_.curves.population();
  const double level = ((aim_ ? *aim_ : ability_).grid().mean() - population.mean) / population.sd;
  const auto node = static_cast<std::size_t>(
      std::clamp(std::round((level - irt::Curve::kFirst) / irt::Curve::kSpacing), 0.0, irt::Curve::kNodes - 1.0));
  irt::Random random(~step_seed());
  Items candidates;
  const auto consider = [&](ItemIndex item) {
    if (rank_of(item, false) == 0 && is_free(item)) {
      candidates.push_back(item);
    }
  };
  for (const std::size_t number : domains) {
    const PoolDomain& domain = pool_.domains[number];
    const std::size_t enough = candidates.size() + each;
    if (objective_.seeks_information) {
      for (std::size_t place = 0; place < domain.sharpest[node].size() && candidates.size() < enough; ++place) {
        consider(domain.sharpest[node][place]);
      }
    } else if (domain.items.size() > kDrawsEach * each) {
      for (std::size_t draws = 0; draws < kDrawsEach * each && candidates.size() < enough; ++draws) {
        consider(domain.items[random.below(domain.items.size())]);
      }
    } else {
      std::ranges::for_each(domain.items, consider);
    }
  }
  return candidates.size() < kLeastOfDomain ? Items() : candidates;
}

/// A lower rank is asked sooner: what the learner has seen least often. Of that, a scored question takes calibrated
/// items first, and held ones come last of all.
std::uint32_t Assembler::rank_of(ItemIndex item, bool pilot) const {
  const PoolItem& entry = pool_.items[item];
  return entry.held ? kLastRank : 2 * constraints_.wear[item] + (pilot || entry.calibrated ? 0 : 1);
}

Assembler::Shortlist Assembler::freshest_items(std::span<const std::size_t> domains, bool pilot,
                                               const std::function<bool(ItemIndex)>& fits) const {
  Shortlist freshest{.rank = kLastRank};
  for (const std::size_t domain : domains) {
    for (const ItemIndex item : pool_.domains[domain].items) {
      const std::uint32_t rank = rank_of(item, pilot);
      if (rank <= freshest.rank && is_free(item) && (!fits || fits(item))) {
        if (rank < freshest.rank) {
          freshest = {.rank = rank};
        }
        freshest.items.push_back(item);
      }
    }
  }
  return freshest;
}

Assembler::Items Assembler::scored_candidates() const {
  Shortlist open = freshest_items(content_.open_domains(), false);
  const bool bound = constraints_.shares_bind;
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

ItemExposure Assembler::exposure_of(ItemIndex item) const {
  const PoolDomain& domain = pool_.domains[pool_.items[item].domain];
  return {.count = constraints_.exposure->count(item),
          .sessions = constraints_.exposure->sessions,
          .cap = exposure_cap(constraints_.max_exposure,
                              domain.share * constraints_.stopping.max_length / std::max(1, domain.capacity))};
}

std::optional<ItemIndex> Assembler::best_within_cap(const Items& candidates, const Merit& merit,
                                                    ExposureDiscount discount) const {
  if (!constraints_.exposure) {
    return best_item(candidates, merit, step_seed());
  }
  const auto within_cap = [&](ItemIndex item, double gain) -> std::optional<double> {
    const ItemExposure exposure = exposure_of(item);
    if (!exposure.is_within_cap()) {
      return std::nullopt;
    }
    return discount != nullptr ? discount(gain, exposure) : gain;
  };
  return best_item(candidates, merit, step_seed(), within_cap);
}

/// Where every candidate is over its cap, the least exposed: the content comes first.
std::optional<ItemIndex> Assembler::best_or_least_exposed(const Items& candidates, const Merit& merit,
                                                          ExposureDiscount discount) const {
  if (const std::optional<ItemIndex> best = best_within_cap(candidates, merit, discount);
      best || !constraints_.exposure) {
    return best;
  }
  const auto room = [this](ItemIndex item) { return exposure_of(item).room(); };
  return best_item(candidates, {.of = room}, step_seed());
}

std::uint64_t Assembler::step_seed() const {
  return irt::Random(seed_, scored_.size() + static_cast<std::uint64_t>(pilots_))();
}

}  // namespace ogive::engine
