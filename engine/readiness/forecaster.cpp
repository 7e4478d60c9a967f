#include "ogive/engine/readiness/forecaster.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "ogive/analytics/readiness/forecast.hpp"
#include "ogive/analytics/readiness/score_distribution.hpp"
#include "ogive/engine/first_attempts.hpp"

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

analytics::ExamDesign design_of(const CalibratedBank& calibrated) {
  const data::Bank& bank = *calibrated.bank;
  analytics::ExamDesign design{.rule = analytics::pass_rule_of(bank.blueprint),
                               .domains = forecast_domains(bank),
                               .population = calibrated.population(),
                               .slope_log_sd = calibrated.calibration.summary.discrimination_log_sd};
  data::StringMap<std::uint32_t> topic_numbers;
  design.items.reserve(bank.size());
  for (std::size_t index = 0; index < bank.size(); ++index) {
    const data::Item& item = bank[index];
    // A name that is not found belongs to the last domain, which pools the lightest ones.
    const auto domain =
        std::ranges::find(design.domains.begin(), design.domains.end() - 1, item.domain, &analytics::ExamDomain::name);
    analytics::ExamItem entry{.posterior = calibrated.posteriors[index],
                              .domain = static_cast<std::uint32_t>(domain - design.domains.begin()),
                              .in_use = item.status == data::ItemStatus::active};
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
  return design;
}

analytics::LevelVariation variation_of(const data::CalibrationSummary& summary) {
  const analytics::LevelVariation usual;
  return {.domain_sd = summary.domain_sd.value_or(usual.domain_sd),
          .topic_sd = summary.topic_sd.value_or(usual.topic_sd),
          .sitting_gain = summary.sitting_gain.value_or(usual.sitting_gain),
          .sitting_sd = summary.sitting_sd.value_or(usual.sitting_sd),
          .monthly_sd = summary.monthly_sd.value_or(usual.monthly_sd)};
}

bool starts_sitting(const data::Response& previous, const data::Response& next) {
  constexpr data::Time kLongestPause = data::Time{2} * 3600;
  return previous.session != next.session ||
         (previous.time && next.time && std::abs(*next.time - *previous.time) > kLongestPause);
}

bool came_after_key(const data::Response& response, std::span<const data::ShownKey> shown_keys) {
  return std::ranges::any_of(
      std::ranges::equal_range(shown_keys, response.item, {}, &data::ShownKey::item), [&](const data::ShownKey& key) {
        // Within one second, the order of the sessions decides.
        return std::pair(response.time, response.session) > std::pair(std::optional(key.time), key.session);
      });
}

/// An answer given in less time than this cannot have been read: 2 to 5 seconds, by the length of the question.
float least_reading_seconds(const data::Item& item) {
  constexpr float kSkimmedPerSecond = 100.0F;  // Characters: about four times the pace of reading.
  std::size_t length = item.text.source.size();
  for (const data::Option& option : item.options) {
    length += option.text.source.size();
  }
  return std::clamp(static_cast<float>(length) / kSkimmedPerSecond, 2.0F, 5.0F);
}

}  // namespace

Forecaster::Forecaster(std::shared_ptr<const CalibratedBank> calibrated)
    : calibrated_(std::move(calibrated)),
      model_(design_of(*calibrated_)),
      variation_(variation_of(calibrated_->calibration.summary)),
      assumptions_(std::make_shared<const analytics::Assumptions>(
          analytics::Assumptions{.rule = model_.design().rule,
                                 .questions_stated = bank().blueprint.questions.has_value(),
                                 .pass_mark_stated = bank().blueprint.pass_mark.has_value(),
                                 .domains = model_.design().domains,
                                 .calibration = calibrated_->calibration.summary.number,
                                 .basis = calibrated_->calibration.summary.basis})) {
  item_rules_.reserve(bank().size());
  for (const data::Item& item : bank().items()) {
    item_rules_.push_back(
        {.least_seconds = least_reading_seconds(item), .held = item.status == data::ItemStatus::held});
  }
}

SiftedHistory Forecaster::sift(std::span<const data::Response> history,
                               std::span<const data::ShownKey> shown_keys) const {
  const std::vector<data::Response> firsts = first_attempts(bank(), history);
  SiftedHistory sifted{.set_aside = {.repeats = history.size() - firsts.size()}};
  analytics::CountedAnswers& counted = sifted.counted;
  counted.answers.reserve(firsts.size());
  const data::Response* previous = nullptr;
  for (const data::Response& response : firsts) {
    const ItemRules& rules = item_rules_[response.item];
    if (rules.held) {
      ++sifted.set_aside.disputed;
    } else if (came_after_key(response, shown_keys)) {
      ++sifted.set_aside.repeats;
    } else if (response.seconds && *response.seconds < rules.least_seconds) {
      ++sifted.set_aside.too_fast;
    } else {
      if (previous == nullptr || starts_sitting(*previous, response)) {
        counted.sittings.emplace_back();
      }
      analytics::Sitting& sitting = counted.sittings.back();
      ++sitting.answers;
      sitting.time = std::max(sitting.time, response.time);
      counted.answers.emplace_back(response.item, response.outcome == data::Outcome::right);
      previous = &response;
    }
  }
  return sifted;
}

analytics::Readiness Forecaster::assess(const data::Learner& learner, const SiftedHistory& history,
                                        data::Time now) const {
  const std::vector<analytics::Sitting>& sittings = history.counted.sittings;
  return {.learner = learner.name,
          .group = learner.group,
          .created_at = now,
          .last_answered_at = sittings.empty() ? std::nullopt : sittings.back().time,
          .forecast = analytics::forecast_exam(model_, variation_, history.counted, now),
          .set_aside = history.set_aside,
          .assumptions = assumptions_};
}

}  // namespace ogive::engine
