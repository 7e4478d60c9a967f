#include "ogive/analytics/readiness/belief.hpp"

#include <cmath>
#include <limits>

#include "ogive/irt/quadrature.hpp"

namespace ogive::analytics {

namespace {

irt::Normal level_under(const Belief::Hypothesis& hypothesis, std::optional<std::size_t> domain) {
  return domain ? hypothesis.levels.level(*domain) : hypothesis.levels.overall_level();
}

}  // namespace

Belief::Belief(const ExamModel& model, const CountedAnswers& counted, std::optional<std::int64_t> now)
    : model_(&model), answers_(model.design().domains.size()) {
  hypotheses_.reserve(2 * model.curves().size());
  for (const BankCurves& curves : model.curves()) {
    hypotheses_.push_back({.levels = LevelFilter(model, curves, model.design().variation), .prior = curves.prior});
  }
  weigh();
  counted.for_each_sitting([this](const Sitting& sitting, auto answers) { absorb(sitting, answers); });
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.levels.wait_until(now);
  }
}

void Belief::absorb(const Sitting& sitting, std::span<const irt::Response> answers) {
  if (++sittings_ == 2) {
    allow_for_quick_learning();
  }
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.levels.absorb(sitting, answers);
  }
  for (const irt::Response answer : answers) {
    ++answers_[model_->domain_of(answer.item())];
  }
  weigh();
}

/// Where the logs show little change, any one learner may still be improving quickly: their own answers decide.
void Belief::allow_for_quick_learning() {
  constexpr double kQuickGain = 0.12;
  constexpr double kQuickSd = 0.2;
  constexpr double kQuickShare = 0.3;
  LevelVariation quick = model_->design().variation;
  if (quick.sitting_gain >= kQuickGain || quick.sitting_sd >= kQuickSd) {
    return;
  }
  quick.sitting_gain = kQuickGain;
  quick.sitting_sd = kQuickSd;
  for (std::size_t usual = 0; usual < model_->curves().size(); ++usual) {
    Hypothesis twin = hypotheses_[usual];
    twin.levels.set_variation(quick);
    twin.prior *= kQuickShare / (1.0 - kQuickShare);
    hypotheses_.push_back(std::move(twin));
  }
}

void Belief::weigh() {
  if (hypotheses_.size() == 1) {
    return;
  }
  double highest = -std::numeric_limits<double>::infinity();
  for (const Hypothesis& hypothesis : hypotheses_) {
    highest = std::max(highest, hypothesis.levels.log_evidence());
  }
  double total = 0.0;
  for (Hypothesis& hypothesis : hypotheses_) {
    total += hypothesis.weight = hypothesis.prior * std::exp(hypothesis.levels.log_evidence() - highest);
  }
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.weight /= total;
  }
}

irt::Normal Belief::mixed_level(std::optional<std::size_t> domain) const {
  const ShareMoments moments = mix([&](std::size_t number) {
    const irt::Normal level = level_under(hypotheses_[number], domain);
    return ShareMoments{.mean = level.mean, .variance = level.sd * level.sd};
  });
  return {.mean = moments.mean, .sd = std::sqrt(moments.variance)};
}

irt::Normal Belief::level(std::size_t domain) const { return mixed_level(domain); }

irt::Normal Belief::overall_level() const { return mixed_level({}); }

irt::Normal Belief::ability() const {
  const irt::Normal& population = model_->design().population;
  const irt::Normal level = overall_level();
  return {.mean = population.mean + population.sd * level.mean, .sd = population.sd * level.sd};
}

double Belief::chance_right(const irt::ItemPosterior& item, std::optional<std::size_t> domain) const {
  static const irt::GridDistribution standard = irt::normal_grid({}, 41);
  double chance = 0.0;
  for (const Hypothesis& hypothesis : hypotheses_) {
    const irt::ItemPosterior curve =
        rescaled(item, model_->design().population, hypothesis.levels.curves().slope_factor);
    const irt::Normal level = level_under(hypothesis, domain);
    chance += hypothesis.weight *
              standard.expectation([&](double z) { return irt::probability(curve, level.mean + level.sd * z); });
  }
  return std::min(1.0, chance);
}

}  // namespace ogive::analytics
