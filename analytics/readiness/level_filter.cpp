#include "ogive/analytics/readiness/level_filter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ogive/analytics/readiness/moment_matching.hpp"

namespace ogive::analytics {

irt::Normal DomainLevels::level(std::size_t domain) const {
  return {.mean = means[domain], .sd = std::sqrt(covariance(domain, domain))};
}

irt::Normal DomainLevels::overall(std::span<const ExamDomain> domains) const {
  double mean = 0.0;
  double variance = 0.0;
  for (std::size_t first = 0; first < domains.size(); ++first) {
    mean += domains[first].weight * means[first];
    for (std::size_t second = 0; second < domains.size(); ++second) {
      variance += domains[first].weight * domains[second].weight * covariance(first, second);
    }
  }
  return {.mean = mean, .sd = std::sqrt(variance)};
}

LevelFilter::LevelFilter(const ExamModel& model, const LearnerRates& rates)
    : model_(&model),
      rates_(&rates),
      domains_(model.design().domains.size()),
      states_(state(kFirstSlot) + (model.design().topics.empty() ? 0 : kSlots) + (model.has_passages() ? 1 : 0)),
      topics_(model.design().topics.size(), {.variance = rates.topic_sd * rates.topic_sd}) {
  raise(rates.start_mean);
  widen(rates.start_sd * rates.start_sd, rates.domain_sd * rates.domain_sd);
  for (const auto& [own, sd] : {std::pair(kPace, rates.pace_sd),
                                {kForm, rates.form_sd},
                                {kMemory, rates.memory.learner_sd},
                                {kMemoryGrowth, 0.5 * rates.memory.learner_sd}}) {
    states_.covariance(state(own), state(own)) = sd * sd;
  }
}

void LevelFilter::set_rates(const LearnerRates& rates) {
  states_.covariance(state(kPace), state(kPace)) +=
      std::max(0.0, rates.pace_sd * rates.pace_sd - rates_->pace_sd * rates_->pace_sd);
  rates_ = &rates;
}

void LevelFilter::begin_sitting(std::optional<std::int64_t> time) {
  constexpr double kFullSitting = 10.0;  // Answers. A shorter sitting changes the learner in proportion.
  owed_sittings_ += std::min(1.0, std::exchange(sitting_effort_, 0.0) / kFullSitting);
  wait_until(time);
  timed_ = time.has_value();
}

void LevelFilter::wait_until(std::optional<std::int64_t> time) {
  constexpr double kMonth = 30.0 * 24.0 * 3600.0;
  constexpr double kMostVariance = 0.5;  // Even after years, old answers say something.
  if (time && time_ && *time > *time_) {
    const double months = static_cast<double>(*time - *time_) / kMonth;
    const double variance =
        -kMostVariance * std::expm1(-months * rates_->monthly_sd * rates_->monthly_sd / kMostVariance);
    widen(variance, rates_->domain_drift * variance);
    if (*time - *time_ > kLongestPause) {
      states_.fade(state(kForm), 0.0, rates_->form_sd * rates_->form_sd);
    }
  }
  time_ = std::max(time_, time);
}

Reading LevelFilter::absorb(irt::Response answer, const irt::ItemPosterior& item, const Recollection& recollection) {
  constexpr double kMereRecall = 0.9;
  const MemoryEffect memory = effect_of(rates_->memory, recollection);
  if (memory.recalled < kMereRecall && !recollection.is_fresh()) {
    settle_last_sitting();
  }
  for (const std::uint32_t topic : model_->topics_of(answer.item())) {
    give_slot(topic);
  }
  Mix mix = mix_at(answer.item(), memory);
  if (const std::uint32_t passage = model_->passage_of(answer.item()); passage != 0) {
    open_passage(passage, model_->domain_of(answer.item()));
    add_passage(mix, passage);
  }
  const double mean = mix.mean + states_.mean(mix.sum);
  const double variance = states_.covariance(mix.sum, mix.sum);
  const Chance right = chance_of_right(item, mean, variance);
  const Chance worked = answer.correct()     ? right
                        : item.shape.empty() ? Chance{1.0 - right.value, -right.slope, -right.bend}
                                             : chance_of(item, answer.outcome(), mean, variance);
  const double effort = 1.0 - memory.recalled;
  const Chance given{(answer.correct() ? memory.recalled : 0.0) + effort * worked.value, effort * worked.slope,
                     effort * worked.bend};

  if (!recollection.is_fresh()) {
    states_.observe(mix.sum, given.pull(), given.precision(variance));
    log_evidence_ += std::log(given.value);
    practise(answer.item(), effort);
  } else if (!answer.correct()) {
    // With only the misses counting, they must count less the more usual they are.
    states_.observe(mix.sum, memory.recalled * given.pull(), memory.recalled * given.precision(variance));
  }
  return {.chance_right = memory.recalled + effort * right.value,
          .worked_out = effort * worked.value / given.value,
          .level = {.mean = mean + variance * worked.pull(),
                    .sd = std::sqrt(variance * (1.0 - variance * worked.precision(variance)))}};
}

void LevelFilter::absorb(const AnswerRun& run, const BankCurves& curves) {
  std::size_t place = 0;
  while (rates_->is_steady() && place < run.answers.size() && !run.recollection(place).is_repeat() &&
         model_->topics_of(run.answers[place].item()).empty() && model_->passage_of(run.answers[place].item()) == 0) {
    ++place;
  }
  if (place > 0) {
    absorb_together(run.answers.first(place), curves);
  }
  for (; place < run.answers.size(); ++place) {
    absorb(run.answers[place], curves.table.items()[run.answers[place].item()], run.recollection(place));
  }
}

irt::Normal LevelFilter::level_at(std::size_t item, const MemoryEffect& memory) const {
  Mix mix = mix_at(item, memory);
  if (const std::uint32_t passage = model_->passage_of(item); passage != 0) {
    add_passage(mix, passage);
  }
  return moments_of(mix);
}

irt::Normal LevelFilter::moments_of(const Mix& mix) const {
  return {.mean = mix.mean + states_.mean(mix.sum),
          .sd = std::sqrt(mix.variance + states_.covariance(mix.sum, mix.sum))};
}

DomainLevels LevelFilter::levels() const {
  DomainLevels levels{std::vector<double>(domains_), std::vector<double>(domains_ * domains_)};
  const double doubt = rates_->level_doubt * std::min(1.0, answers_ / rates_->level_doubt_answers);
  boost::container::small_vector<Mix, 8> mixes;
  for (std::size_t domain = 0; domain < domains_; ++domain) {
    Mix& mix = mixes.emplace_back(Mix{.sum = {{.state = domain}}});
    for (const auto& [topic, share] : model_->topic_shares(domain)) {
      add_topic(mix, topic, share);
    }
    levels.means[domain] = mix.mean + states_.mean(mix.sum);
    for (std::size_t other = 0; other <= domain; ++other) {
      levels.covariances[domain * domains_ + other] = levels.covariances[other * domains_ + domain] =
          states_.covariance(mix.sum, mixes[other].sum) + (other == domain ? mix.variance : 0.0) + doubt * doubt;
    }
  }
  return levels;
}

void LevelFilter::add_topic(Mix& mix, std::uint32_t topic, double weight) const {
  if (const Topic& own = topics_[topic]; own.slot) {
    mix.sum.push_back({state(kFirstSlot + *own.slot), weight});
  } else {
    mix.mean += weight * own.mean;
    mix.variance += weight * weight * own.variance;
  }
}

LevelFilter::Mix LevelFilter::mix_at(std::size_t item, const MemoryEffect& memory) const {
  Mix mix{.sum = {{.state = state(kForm)},
                  {state(kMemory), memory.own_share},
                  {state(kMemoryGrowth), memory.own_share * memory.log_meetings}},
          .mean = memory.boost};
  if (item < model_->design().items.size()) {
    mix.sum.push_back({.state = model_->domain_of(item)});
  } else {
    for (std::size_t domain = 0; domain < domains_; ++domain) {
      mix.sum.push_back({domain, model_->design().domains[domain].weight});
    }
  }
  const std::span<const std::uint32_t> topics = model_->topics_of(item);
  for (const std::uint32_t topic : topics) {
    add_topic(mix, topic, 1.0 / static_cast<double>(topics.size()));
  }
  return mix;
}

/// The topic takes the slot that has lain unused longest.
void LevelFilter::give_slot(std::uint32_t topic) {
  Topic& own = topics_[topic];
  if (!own.slot) {
    own.slot = static_cast<std::uint8_t>(std::ranges::min_element(slots_, {}, &Slot::used_at) - slots_.begin());
    const std::size_t place = state(kFirstSlot + *own.slot);
    if (const std::optional<std::uint32_t> before = slots_[*own.slot].topic) {
      topics_[*before] = {states_.mean(place), states_.covariance(place, place), topics_[*before].answers};
    }
    states_.fade(place, 0.0, own.variance);
    states_.mean(place) = own.mean;
  }
  slots_[*own.slot] = {.topic = topic, .used_at = ++slot_uses_};
}

void LevelFilter::add_passage(Mix& mix, std::uint32_t passage) const {
  if (passage == open_passage_) {
    mix.sum.push_back({.state = passage_state()});
  } else if (const auto found = left_passages_.find(passage); found == left_passages_.end()) {
    mix.variance += rates_->passage_sd * rates_->passage_sd;
  } else {
    // What has since been learned of the level tells of the shift too, by their regression.
    const LeftPassage& left = found->second;
    const double slope = left.covariance / (left.level_variance + widened_);
    mix.sum.push_back({left.domain, slope});
    mix.mean += left.mean - slope * (left.level_mean + raised_);
    mix.variance += std::max(0.0, left.variance - slope * left.covariance);
  }
}

void LevelFilter::open_passage(std::uint32_t passage, std::size_t domain) {
  if (passage != open_passage_) {
    const std::size_t place = passage_state();
    if (open_passage_ != 0) {
      left_passages_[open_passage_] = {.mean = states_.mean(place),
                                       .variance = states_.covariance(place, place),
                                       .domain = open_domain_,
                                       .covariance = states_.covariance(place, open_domain_),
                                       .level_mean = states_.mean(open_domain_) - raised_,
                                       .level_variance = states_.covariance(open_domain_, open_domain_) - widened_};
    }
    Mix shift;
    add_passage(shift, passage);
    states_.fade(place, 0.0, shift.variance);
    states_.mean(place) = shift.mean;
    for (const JointNormal::Term& term : shift.sum) {
      states_.add_to(place, term.state, term.weight);
    }
  }
  open_passage_ = passage;
  open_domain_ = domain;
}

void LevelFilter::raise(double gain) {
  raised_ += gain;
  for (std::size_t domain = 0; domain < domains_; ++domain) {
    states_.mean(domain) += gain;
  }
}

/// Adds `domain_variance` to each domain alone, and to all together the rest of `overall_variance`.
void LevelFilter::widen(double overall_variance, double domain_variance) {
  widened_ += overall_variance;
  double shared = overall_variance;
  for (const ExamDomain& domain : model_->design().domains) {
    shared -= domain.weight * domain.weight * domain_variance;
  }
  for (std::size_t first = 0; first < domains_; ++first) {
    for (std::size_t second = 0; second < domains_; ++second) {
      states_.covariance(first, second) += std::max(0.0, shared) + (first == second ? domain_variance : 0.0);
    }
  }
}

void LevelFilter::study(double sittings) {
  raise(sittings * rates_->sitting_gain);
  states_.carry(state(kPace), sittings, domains_);
  raised_ += sittings * states_.mean(state(kPace));
  const double variance = sittings * rates_->sitting_sd * rates_->sitting_sd;
  widen(variance, rates_->domain_drift * variance);
}

void LevelFilter::settle_last_sitting() {
  if (owed_sittings_ > 0.0) {
    study(std::exchange(owed_sittings_, 0.0));
  }
}

/// What one answer changes. One that is merely recalled takes no effort, and teaches nothing.
void LevelFilter::practise(std::size_t item, double effort) {
  constexpr double kEarlyAnswers = 20.0;
  raise(rates_->early_gain * effort / (kEarlyAnswers + effort_));
  answers_ += 1.0;
  effort_ += effort;
  if (timed_ || rates_->untimed_sitting == 0.0) {
    sitting_effort_ += effort;
  } else {
    study(effort * rates_->untimed_sitting);
  }
  if (rates_->form_sd > 0.0) {
    const double kept = rates_->form_kept;
    states_.fade(state(kForm), kept, (1.0 - kept * kept) * rates_->form_sd * rates_->form_sd);
  }
  for (const std::uint32_t topic : model_->topics_of(item)) {
    const std::size_t place = state(kFirstSlot + topics_[topic].slot.value_or(0));
    states_.mean(place) += rates_->topic_gain * effort / (0.5 + ++topics_[topic].answers);
    states_.covariance(place, place) += effort * rates_->topic_step_sd * rates_->topic_step_sd;
  }
}

void LevelFilter::absorb_together(std::span<const irt::Response> answers, const BankCurves& curves) {
  settle_last_sitting();
  effort_ += static_cast<double>(answers.size());
  sitting_effort_ += static_cast<double>(answers.size());
  thread_local std::vector<std::optional<irt::Curve>> scratch;
  std::vector<std::optional<irt::Curve>>& sums = scratch;
  sums.resize(domains_);
  for (const irt::Response answer : answers) {
    std::optional<irt::Curve>& sum = sums[model_->domain_of(answer.item())];
    if (sum) {
      sum->add(curves.table.log_probability(answer));
    } else {
      sum = curves.table.log_probability(answer);
    }
  }
  for (std::size_t domain = 0; domain < domains_; ++domain) {
    if (std::optional<irt::Curve>& sum = sums[domain]) {
      const double mean = states_.mean(domain);
      const double variance = states_.covariance(domain, domain);
      const Update update = match_moments(mean, variance, *sum);
      states_.observe({{.state = domain}}, (update.mean - mean) / variance,
                      (variance - update.variance) / (variance * variance));
      log_evidence_ += update.log_evidence;
      sum.reset();
    }
  }
}

}  // namespace ogive::analytics
