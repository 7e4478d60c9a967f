#include "ogive/analytics/readiness/rates.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "ogive/irt/distributions.hpp"

namespace ogive::analytics {
namespace {

using Summary = data::CalibrationSummary;

/// These rates have a field of their own in the summary.
constexpr std::array<std::pair<double LearnerRates::*, std::optional<double> Summary::*>, 5> kOwnFields{{
    {&LearnerRates::domain_sd, &Summary::domain_sd},
    {&LearnerRates::topic_sd, &Summary::topic_sd},
    {&LearnerRates::sitting_gain, &Summary::sitting_gain},
    {&LearnerRates::sitting_sd, &Summary::sitting_sd},
    {&LearnerRates::monthly_sd, &Summary::monthly_sd},
}};

void add_memory_curve(std::string_view name, MemoryCurve& curve, double prior_sd, std::vector<Rate>& all) {
  for (std::size_t gap = 0; gap < kTimedGaps.size(); ++gap) {
    all.push_back({fmt::format("{}_after_{:.0f}_seconds", name, kTimedGaps[gap]), &curve.after_time[gap],
                   kTimedRepeatsShown, prior_sd});
  }
  for (std::size_t gap = 0; gap < kUntimedGaps.size(); ++gap) {
    all.push_back({fmt::format("{}_after_{:.0f}_answers", name, kUntimedGaps[gap]), &curve.after_answers[gap],
                   kUntimedRepeatsShown, prior_sd});
  }
  for (const auto& [term, value] : {std::pair("per_log_meeting", &curve.per_log_meeting),
                                    {"missed_last", &curve.missed_last},
                                    {"missed", &curve.missed},
                                    {"missed_by_meetings", &curve.missed_by_meetings}}) {
    all.push_back({fmt::format("{}_{}", name, term), value, kRepeatsShown, 0.5 * prior_sd});
  }
}

}  // namespace

LearnerRates LearnerRates::at_other_pace() const {
  constexpr irt::Normal kQuick{.mean = 0.12, .sd = 0.2};
  constexpr irt::Normal kSteady{.mean = 0.03, .sd = 0.05};
  constexpr double kSteadyPaceSd = 0.04;
  LearnerRates other = *this;
  const bool uneven = sitting_sd >= kQuick.sd;
  other.sitting_gain = std::max(sitting_gain, uneven ? kSteady.mean : kQuick.mean);
  other.sitting_sd = uneven ? kSteady.sd : kQuick.sd;
  other.pace_sd = uneven ? std::max(pace_sd, kSteadyPaceSd) : pace_sd;
  return other;
}

std::vector<Rate> each_rate(LearnerRates& rates) {
  // The spreads have floors: any one learner can differ and change, even if those in the logs did not.
  std::vector<Rate> all{
      {"start_mean", &rates.start_mean, kStudyShown, 1.0, -3.0, 3.0},
      {"start_sd", &rates.start_sd, kStudyShown, 0.3, 0.3, 2.0},
      {"domain_sd", &rates.domain_sd, kDomainsShown, 0.15, 0.05, 1.0},
      {"topic_sd", &rates.topic_sd, kTopicsShown, 0.15, 0.1, 2.0},
      {"passage_sd", &rates.passage_sd, kPassagesShown, 0.25, 0.1, 2.0},
      {"sitting_gain", &rates.sitting_gain, kSittingsShown, 0.1, -0.1, 0.5},
      {"sitting_sd", &rates.sitting_sd, kSittingsShown, 0.1, 0.02, 0.8},
      {"pace_sd", &rates.pace_sd, kSittingsShown | kStudyShown, 0.05, 0.002, 0.3},
      {"monthly_sd", &rates.monthly_sd, kDaysShown, 0.1, 0.08, 0.8},
      {"domain_drift", &rates.domain_drift, kDomainsShown | kSittingsShown | kStudyShown, 0.25, 0.1, 1.0},
      {"early_gain", &rates.early_gain, kStudyShown, 0.1, -0.5, 1.0},
      {"topic_gain", &rates.topic_gain, kTopicsShown | kStudyShown, 0.3, -0.5, 2.0},
      {"topic_step_sd", &rates.topic_step_sd, kTopicsShown | kStudyShown, 0.15, 0.01, 1.0},
      {"form_sd", &rates.form_sd, kStudyShown, 0.3, 0.02, 2.0},
      {"form_kept", &rates.form_kept, kStudyShown, 0.1, 0.5, 0.999},
      {"untimed_sitting", &rates.untimed_sitting, kStudyShown, 0.0},
      {"level_doubt", &rates.level_doubt, kStudyShown, 0.0},
      {"level_doubt_answers", &rates.level_doubt_answers, kStudyShown, 0.0},
      {"memory_sd", &rates.memory.learner_sd, kRepeatsShown, 0.4, 0.05, 3.0},
  };
  add_memory_curve("recall", rates.memory.recall, 1.5, all);
  add_memory_curve("boost", rates.memory.boost, 1.0, all);
  return all;
}

LearnerRates rates_of(const Summary& summary) {
  LearnerRates rates;
  for (const auto& [rate, field] : kOwnFields) {
    rates.*rate = (summary.*field).value_or(rates.*rate);
  }
  for (const Rate& rate : each_rate(rates)) {
    if (const auto found = summary.learner_rates.find(rate.name); found != summary.learner_rates.end()) {
      *rate.value = found->second;
    }
  }
  return rates;
}

void store_rates(LearnerRates rates, unsigned shown, Summary& summary) {
  for (const Rate& rate : each_rate(rates)) {
    if ((rate.needs & ~shown) != 0) {
      continue;
    }
    summary.learner_rates[rate.name] = *rate.value;
    for (const auto& [own, field] : kOwnFields) {
      if (&(rates.*own) == rate.value) {
        summary.*field = *rate.value;
      }
    }
  }
}

}  // namespace ogive::analytics
