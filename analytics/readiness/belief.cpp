#include "ogive/analytics/readiness/belief.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "ogive/irt/quadrature.hpp"

namespace ogive::analytics {

Belief::Belief(const ExamModel& model, const CountedAnswers& counted, std::optional<std::int64_t> now)
    : model_(&model), answers_(model.design().domains.size()) {
  for (const BankCurves& curves : model.curves()) {
    hypotheses_.push_back(
        {.filter = LevelFilter(model, model.design().rates), .curves = &curves, .log_prior = std::log(curves.prior)});
  }
  weigh();
  counted.for_each_sitting([this](const Sitting& sitting, const AnswerRun& run) { absorb(sitting, run); });
  wait_until(now);
}

void Belief::absorb(const Sitting& sitting, const AnswerRun& run) {
  begin_sitting(sitting.time);
  for (std::size_t place = 0; place < run.answers.size(); ++place) {
    note(run.answers[place], run.recollection(place));
  }
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.filter.absorb(run, *hypothesis.curves);
  }
  weigh();
}

void Belief::begin_sitting(std::optional<std::int64_t> time) {
  // Any one learner may change otherwise than those in the logs: their own answers decide.
  constexpr double kOtherPaceShare = 0.3;
  if (++sittings_ == 2) {
    add_twins(&Hypothesis::other_pace, kOtherPaceShare);
  } else if (sittings_ > 2) {
    allow_for_change();
  }
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.filter.begin_sitting(time);
  }
}

void Belief::wait_until(std::optional<std::int64_t> time) {
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.filter.wait_until(time);
  }
}

void Belief::absorb(irt::Response answer, const Recollection& recollection) {
  note(answer, recollection);
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.filter.absorb(answer, curve_of(answer.item(), hypothesis), recollection);
  }
  weigh();
}

void Belief::note(irt::Response answer, const Recollection& recollection) {
  constexpr double kByHeartShare = 0.25;
  if (!recollection.is_repeat() && answer.item() < model_->design().items.size()) {
    ++answers_[model_->domain_of(answer.item())];
  } else if (recollection.is_repeat() && !std::exchange(has_repeated_, true)) {
    add_twins(&Hypothesis::by_heart, kByHeartShare);
  }
}

/// Splits each hypothesis in two, of which one has the trait.
void Belief::add_twins(bool Hypothesis::*trait, double share) {
  const std::size_t count = hypotheses_.size();
  for (std::size_t usual = 0; usual < count; ++usual) {
    Hypothesis twin = hypotheses_[usual];
    twin.*trait = true;
    twin.filter.set_rates(model_->rates_for(twin.other_pace, twin.by_heart));
    twin.log_prior += irt::logit(share);
    hypotheses_.push_back(std::move(twin));
  }
  weigh();
}

/// A learner can take up new habits, or come back transformed, at any sitting. So a hypothesis that their answers have
/// ruled out starts afresh from the likeliest one, with a small chance.
void Belief::allow_for_change() {
  constexpr double kChanceOfChange = 0.005;
  constexpr double kClearlyBelow = 0.9;  // So that rounding does not decide for one that has just started afresh.
  constexpr double kLeapSd = 0.7;
  const std::size_t stride = model_->curves().size();  // Twins lie this far apart.
  for (std::size_t first = 0; first < stride; ++first) {
    const Hypothesis* best = &hypotheses_[first];
    for (std::size_t number = first; number < hypotheses_.size(); number += stride) {
      best = hypotheses_[number].weight > best->weight ? &hypotheses_[number] : best;
    }
    for (std::size_t number = first; number < hypotheses_.size(); number += stride) {
      Hypothesis& own = hypotheses_[number];
      const double chance = (own.other_pace != best->other_pace ? kChanceOfChange : 1.0) *
                            (own.by_heart != best->by_heart ? kChanceOfChange : 1.0);
      if (own.weight < kClearlyBelow * chance * best->weight) {
        own.filter = best->filter;
        own.filter.set_rates(model_->rates_for(own.other_pace, own.by_heart));
        own.filter.allow_leap(own.filter.rates().sitting_sd > best->filter.rates().sitting_sd ? kLeapSd : 0.0);
        own.log_prior = best->log_prior + std::log(chance);
      }
    }
  }
  weigh();
}

void Belief::weigh() {
  if (hypotheses_.size() == 1) {
    return;
  }
  double highest = -std::numeric_limits<double>::infinity();
  for (const Hypothesis& hypothesis : hypotheses_) {
    highest = std::max(highest, hypothesis.log_prior + hypothesis.filter.log_evidence());
  }
  double total = 0.0;
  for (Hypothesis& hypothesis : hypotheses_) {
    total += hypothesis.weight = std::exp(hypothesis.log_prior + hypothesis.filter.log_evidence() - highest);
  }
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.weight /= total;
  }
}

const irt::ItemPosterior& Belief::curve_of(std::size_t item, const Hypothesis& hypothesis) const {
  return item < model_->design().items.size() ? hypothesis.curves->table.items()[item]
                                              : hypothesis.curves->typical_item;
}

std::vector<irt::Normal> Belief::levels() const {
  const std::vector<ExamDomain>& domains = model_->design().domains;
  std::vector<DomainLevels> each(hypotheses_.size());
  std::ranges::transform(hypotheses_, each.begin(), [](const Hypothesis& one) { return one.filter.levels(); });
  std::vector<irt::Normal> levels;
  levels.reserve(domains.size() + 1);
  for (std::size_t domain = 0; domain < domains.size(); ++domain) {
    levels.push_back(mix_level([&](std::size_t number) { return each[number].level(domain); }));
  }
  levels.push_back(mix_level([&](std::size_t number) { return each[number].overall(domains); }));
  return levels;
}

irt::Normal Belief::ability() const { return model_->ability_at(levels().back()); }

irt::Normal Belief::level_at(std::size_t item) const {
  return mix_level([&](std::size_t number) { return hypotheses_[number].filter.level_like(item); });
}

double Belief::chance_right(std::size_t item, const Recollection& recollection) const {
  static const irt::GridDistribution standard = irt::normal_grid({}, 41);
  constexpr double kNegligibleWeight = 1e-7;
  double chance = 0.0;
  for (const Hypothesis& hypothesis : hypotheses_) {
    if (hypothesis.weight > kNegligibleWeight) {
      const irt::ItemPosterior& curve = curve_of(item, hypothesis);
      const MemoryEffect memory = effect_of(hypothesis.filter.rates().memory, recollection);
      const irt::Normal level = hypothesis.filter.level_at(item, memory);
      const double worked_out =
          standard.expectation([&](double z) { return irt::probability(curve, level.mean + level.sd * z); });
      chance += hypothesis.weight * std::lerp(worked_out, 1.0, memory.recalled);
    }
  }
  return std::min(1.0, chance);
}

}  // namespace ogive::analytics
