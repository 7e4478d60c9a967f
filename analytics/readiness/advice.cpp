#include "ogive/analytics/readiness/advice.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "ogive/irt/item_model.hpp"

namespace ogive::analytics {
namespace {

double share_earned(const ExamModel& model, std::size_t item, double level) {
  if (const irt::OutcomeTable& table = model.central_curves().table; table.outcome_count(item) > 2) {
    return irt::expected_share(table.items()[item], level);
  }
  return std::exp(std::min(0.0, model.central_curves().table.log_probability(irt::Response(item, true)).at(level)));
}

std::vector<StudyTarget> domain_targets(const ExamDesign& design, const Forecast& forecast) {
  std::vector<StudyTarget> targets;
  targets.reserve(design.domains.size());
  for (std::size_t domain = 0; domain < design.domains.size(); ++domain) {
    const DomainForecast& outlook = forecast.domains[domain];
    targets.push_back({.name = design.domains[domain].name,
                       .weight = design.domains[domain].weight,
                       .answers = outlook.answers,
                       .accuracy = accuracy_range(outlook.score.value, outlook.accuracy_sd)});
  }
  return targets;
}

std::vector<StudyTarget> topic_targets(const Belief& belief, const CountedAnswers& counted) {
  const ExamModel& model = belief.model();
  const ExamDesign& design = model.design();
  std::vector<StudyTarget> targets;
  targets.reserve(design.topics.size());
  for (const std::string& topic : design.topics) {
    targets.push_back({.name = topic});
  }
  for (std::size_t place = 0; place < counted.answers.size(); ++place) {
    for (const std::uint32_t topic : design.items[counted.answers[place].item()].topics) {
      targets[topic].answers += counted.all().recollection(place).is_repeat() ? 0 : 1;
    }
  }
  for (std::size_t index = 0; index < design.items.size(); ++index) {
    const ExamItem& item = design.items[index];
    if (item.exam_weight() == 0.0 || item.topics.empty() || design.domains[item.domain].weight == 0.0) {
      continue;
    }
    const double weight = design.domains[item.domain].weight * item.weight / model.domain_mass(item.domain);
    const irt::Normal level = belief.level_at(index);
    const auto at = [&](double z) {
      return share_earned(model, index, level.mean - design.exam_gap.mean + z * level.sd);
    };
    for (const std::uint32_t topic : item.topics) {
      StudyTarget& target = targets[topic];
      target.weight += weight;
      const auto blend = [&](double& mean, double value) { mean += (value - mean) * weight / target.weight; };
      blend(target.accuracy.value, 0.5 * (at(-1.0) + at(1.0)));
      blend(target.accuracy.low, std::min(at(-irt::kZ90), at(irt::kZ90)));
      blend(target.accuracy.high, std::max(at(-irt::kZ90), at(irt::kZ90)));
    }
  }
  return targets;
}

std::vector<StudyTarget> ranked_by_gain(std::vector<StudyTarget> targets, const ExamModel& model,
                                        const Forecast& forecast) {
  std::erase_if(targets, [](const StudyTarget& target) { return target.weight == 0.0; });
  for (StudyTarget& target : targets) {
    target.score_gain =
        target.weight * std::max(0.0, study_goal(model.design().rule, forecast) - target.accuracy.value);
    target.pass_probability = pass_probability_after(model, forecast, target.score_gain);
  }
  std::ranges::stable_sort(targets, std::greater<>(), &StudyTarget::score_gain);
  return targets;
}

}  // namespace

double study_goal(const PassRule& rule, const Forecast& forecast) {
  const double start = std::max(rule.mark_high, forecast.score.value);
  return start + (1.0 - start) / 3.0;
}

irt::Range accuracy_range(double mean, double sd) {
  const double reach = irt::kZ90 * sd / (mean * (1.0 - mean));
  return {
      .value = mean, .low = irt::logistic(irt::logit(mean) - reach), .high = irt::logistic(irt::logit(mean) + reach)};
}

std::span<const StudyTarget> worth_studying(std::span<const StudyTarget> ranked, std::size_t most) {
  constexpr double kLeastGain = 0.0005;
  const auto end =
      std::ranges::find_if(ranked, [](const StudyTarget& target) { return target.score_gain < kLeastGain; });
  return ranked.first(ranked.size() < 2 ? 0 : std::min(most, static_cast<std::size_t>(end - ranked.begin())));
}

Advice advise(const Belief& belief, const CountedAnswers& counted, const Forecast& forecast) {
  const ExamModel& model = belief.model();
  return {.goal = study_goal(model.design().rule, forecast),
          .domains = ranked_by_gain(domain_targets(model.design(), forecast), model, forecast),
          .topics = ranked_by_gain(topic_targets(belief, counted), model, forecast),
          .trend = forecast_trend(model, counted)};
}

}  // namespace ogive::analytics
