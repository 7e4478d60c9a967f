#include "ogive/engine/readiness/forecaster.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>

#include "ogive/analytics/learning/exam_gap.hpp"
#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/engine/exam/specification/typical_mix.hpp"
#include "ogive/engine/history/first_attempt_rule.hpp"

namespace ogive::engine {
namespace {

/// The real exam's domains, then at weight 0 those that only the bank has.
std::vector<analytics::ExamDomain> forecast_domains(const data::Bank& bank) {
  std::vector<analytics::ExamDomain> domains;
  data::StringMap<std::size_t> positions;
  const auto add = [&](const std::string& name, double weight) {
    const auto [position, added] = positions.try_emplace(name, domains.size());
    if (added) {
      domains.push_back({.name = name});
    }
    domains[position->second].weight += weight;
  };
  for (const data::DomainWeight& share : data::domain_shares(bank)) {
    add(share.domain, share.weight);
  }
  if (domains.empty()) {
    add("", 1.0);
  }
  for (const data::Item& item : bank.items()) {
    add(item.domain, 0.0);
  }
  if (domains.size() > Forecaster::kMostDomains) {
    std::ranges::stable_sort(domains, std::greater<>(), &analytics::ExamDomain::weight);
    analytics::ExamDomain others{.name = "Other domains"};
    for (; domains.size() >= Forecaster::kMostDomains; domains.pop_back()) {
      others.weight += domains.back().weight;
    }
    domains.push_back(std::move(others));
  }
  return domains;
}

/// Makes the real exam one that keeps to the blueprint's constraints. Stated domain weights stay as they are.
void follow_constraints(const data::Bank& bank, analytics::ExamDesign& design) {
  const std::vector<double> chances = typical_mix(Specification(bank));
  std::vector<double> counts(design.domains.size());
  for (std::size_t item = 0; item < chances.size(); ++item) {
    counts[design.items[item].domain] += chances[item];
  }
  for (std::size_t item = 0; item < chances.size(); ++item) {
    // A domain that the constraints shut out is still forecast, on all its questions.
    const double count = counts[design.items[item].domain];
    design.items[item].weight = count > 0.0 ? chances[item] / count : 1.0;
  }
  const double total = std::reduce(counts.begin(), counts.end());
  if (bank.blueprint.domains.empty() && total > 0.0) {
    for (std::size_t domain = 0; domain < counts.size(); ++domain) {
      design.domains[domain].weight = counts[domain] / total;
    }
  }
}

analytics::ExamDesign design_of(const CalibratedBank& calibrated) {
  const data::Bank& bank = *calibrated.bank;
  const data::CalibrationSummary& summary = calibrated.calibration.summary;
  analytics::ExamDesign design{.rule = analytics::pass_rule_of(bank.blueprint),
                               .domains = forecast_domains(bank),
                               .population = calibrated.population(),
                               .slope_log_sd = summary.discrimination_log_sd,
                               .rates = analytics::rates_of(summary),
                               .exam_gap = {.mean = summary.exam_gap, .sd = summary.exam_gap_se},
                               .typical_item = calibrated.typical_item,
                               .passage_rule = bank.blueprint.assembly.passages};
  const Passages passages(bank);
  data::StringMap<std::uint32_t> topic_numbers;
  design.items.reserve(bank.size());
  for (std::size_t index = 0; index < bank.size(); ++index) {
    const data::Item& item = bank[index];
    // A name that is not found belongs to the last domain, which pools the lightest ones.
    const auto domain =
        std::ranges::find(design.domains.begin(), design.domains.end() - 1, item.domain, &analytics::ExamDomain::name);
    analytics::ExamItem entry{.posterior = calibrated.posteriors[index],
                              .domain = static_cast<std::uint32_t>(domain - design.domains.begin()),
                              .in_use = item.status == data::ItemStatus::active,
                              .points = bank.points(index),
                              .passage = passages.of_item[index]};
    for (const std::string& topic : item.topics) {
      const auto [number, added] =
          topic_numbers.try_emplace(data::fold(topic), static_cast<std::uint32_t>(design.topics.size()));
      if (added) {
        design.topics.push_back(topic);
      }
      if (std::ranges::find(entry.topics, number->second) == entry.topics.end()) {
        entry.topics.push_back(number->second);
      }
    }
    design.items.push_back(std::move(entry));
  }
  if (!bank.blueprint.assembly.empty()) {
    follow_constraints(bank, design);
  }
  return design;
}

std::size_t count_unseen(const analytics::ExamModel& model, const analytics::CountedAnswers& counted) {
  std::size_t unseen = std::reduce(model.domain_sizes().begin(), model.domain_sizes().end());
  thread_local FirstAttemptRule rule;  // Kept, so that the cost follows the history's length and not the bank's size.
  rule.start_learner(model.design().items.size());
  const auto meet = [&](std::size_t item) { unseen -= rule.counts(item) && model.design().items[item].in_use ? 1 : 0; };
  std::ranges::for_each(counted.answers, meet, &irt::Response::item);
  std::ranges::for_each(counted.met_otherwise, meet);
  return unseen;
}

double weight_not_in_bank(const analytics::ExamModel& model) {
  double weight = 0.0;
  for (std::size_t domain = 0; domain < model.domain_sizes().size(); ++domain) {
    weight += model.domain_sizes()[domain] == 0 ? model.design().domains[domain].weight : 0.0;
  }
  return weight;
}

}  // namespace

Forecaster::Forecaster(std::shared_ptr<const CalibratedBank> calibrated)
    : calibrated_(std::move(calibrated)),
      model_(design_of(*calibrated_)),
      assumptions_(std::make_shared<const analytics::Assumptions>(analytics::Assumptions{
          .rule = model_.design().rule,
          .questions_stated = bank().blueprint.questions.has_value(),
          .pass_mark_stated = bank().blueprint.pass_mark.has_value(),
          .domains = model_.design().domains,
          .calibration = calibrated_->calibration.summary.number,
          .basis = calibrated_->calibration.summary.basis,
          .not_in_bank = weight_not_in_bank(model_),
          .real_results = static_cast<std::size_t>(calibrated_->calibration.summary.real_results),
          .exam_harder_by = analytics::score_lost_to_gap(model_),
          .part_marks = !model_.central_curves().luck.empty(),
          .scale = bank().blueprint.scale})) {}

double Forecaster::pass_probability_after(std::span<const irt::Response> answers) const {
  analytics::Belief belief(model_);
  belief.absorb({.answers = answers.size()}, {.answers = answers});
  return analytics::forecast_exam(belief).pass_probability;
}

analytics::Readiness Forecaster::assess(const data::Learner& learner, const analytics::CountedAnswers& counted,
                                        data::Time now) const {
  const auto latest_first = std::views::reverse(counted.recollections);
  const auto last_new = std::ranges::find_if_not(latest_first, &analytics::Recollection::is_repeat);
  return {.learner = learner.name,
          .group = learner.group,
          .created_at = now,
          .last_answered_at = counted.sittings.empty() ? std::nullopt : counted.sittings.back().time,
          .forecast = analytics::forecast_exam(analytics::Belief(model_, counted, now)),
          .set_aside = counted.set_aside,
          .assumptions = assumptions_,
          .unseen = count_unseen(model_, counted),
          .since_new = static_cast<std::size_t>(last_new - latest_first.begin())};
}

}  // namespace ogive::engine
