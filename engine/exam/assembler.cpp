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
}

Step Assembler::next() const {
  if (const std::optional<StopReason> reason = constraints_.stopping.reason(scored(), ability_)) {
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

void Assembler::ask(Ask question) {
  group_used_[pool_.items[question.item].group] = true;
  if (question.pilot) {
    ++pilots_;
    return;
  }
  scored_.push_back(question.item);
  // Reviews come on top of the shares, or they would use up those of the weak domains.
  if (std::ranges::find(constraints_.reviews, question.item) == constraints_.reviews.end()) {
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
  if (scored() % 2 != 0) {  // Every other question is left for new ground.
    return std::nullopt;
  }
  const Items& due = constraints_.reviews;
  const auto found = std::ranges::find_if(due, [this](ItemIndex item) { return is_free(item); });
  return found == due.end() ? std::nullopt : std::optional(*found);
}

std::optional<ItemIndex> Assembler::choose_pilot() const {
  // A pilot must not take a question that the scored part needs.
  const auto spare = [this](const PoolDomain& domain) {
    return domain.capacity - pilots_ > std::ceil(domain.share * constraints_.stopping.max_length - 1e-9);
  };
  std::vector<std::size_t> domains = every_domain(pool_);
  std::erase_if(domains, [&](std::size_t domain) { return !spare(pool_.domains[domain]); });
  // Recent answers to the item still await the next calibration, and each leaves less to learn.
  return best_within_cap(
      freshest_items(domains, true).items, calibration_merit(ability_),
      [](double gain, const ItemExposure& exposure) { return gain / (1.0 + gain * exposure.count); });
}

std::optional<ItemIndex> Assembler::choose_scored() const {
  const ExposureDiscount save = [](double gain, const ItemExposure& exposure) {
    return gain * scarcity_discount(exposure);
  };
  return best_within_cap(scored_candidates(), objective_.merit({aim_ ? *aim_ : ability_, scored_, step_seed()}),
                         objective_.saves_scarce_items ? save : nullptr);
}

/// The free items that the learner has seen least often. Of those, a scored question takes calibrated ones first, and
/// held ones come last of all.
Assembler::Shortlist Assembler::freshest_items(std::span<const std::size_t> domains, bool pilot) const {
  constexpr std::uint32_t kLastRank = std::numeric_limits<std::uint32_t>::max();
  Shortlist freshest{.rank = kLastRank};
  for (const std::size_t domain : domains) {
    for (const ItemIndex item : pool_.domains[domain].items) {
      const PoolItem& entry = pool_.items[item];
      const std::uint32_t rank =
          entry.held ? kLastRank : 2 * constraints_.wear[item] + (pilot || entry.calibrated ? 0 : 1);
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

/// Where every candidate is over its cap, the least exposed: the content comes first.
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
  if (const std::optional<ItemIndex> best = best_item(candidates, merit, step_seed(), within_cap)) {
    return best;
  }
  const auto room = [this](ItemIndex item) { return exposure_of(item).room(); };
  return best_item(candidates, {.of = room}, step_seed());
}

std::uint64_t Assembler::step_seed() const {
  return irt::Random(seed_, scored_.size() + static_cast<std::uint64_t>(pilots_))();
}

}  // namespace ogive::engine
