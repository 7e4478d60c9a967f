#include "ogive/analytics/answers/key_disputes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ogive::analytics {

namespace {

/// A rival needs at least this share of the key's count before abilities are worth looking at.
constexpr double kSeriousRival = 1.0 / 3.0;

/// The sign test's z-score that strong learners choose `one` more often than `other`.
double strong_lead(const AnswerProfile& one, const AnswerProfile& other) {
  const auto first = static_cast<double>(one.strong_count);
  const auto second = static_cast<double>(other.strong_count);
  return (first - second) / std::sqrt(std::max(1.0, first + second));
}

std::optional<AnswerProfile> best_rival(const ChoiceProfile& choices, data::Choice key) {
  std::size_t most = 0;
  for (const AnswerProfile& answer : choices.answers) {
    most = std::max(most, answer.answer == key ? 0 : answer.strong_count);
  }
  std::optional<AnswerProfile> best;
  for (const AnswerProfile& answer : choices.answers) {
    if (answer.answer != key && 5 * answer.strong_count >= 3 * most && (!best || duel(choices, answer, *best) > 0.0)) {
      best = answer;
    }
  }
  return best;
}

}  // namespace

double duel(const ChoiceProfile& choices, const AnswerProfile& one, const AnswerProfile& other) {
  const double gap = std::clamp(choices.ability_gap(one, other), -5.0, 5.0);
  const double preference =
      std::log((static_cast<double>(one.strong_count) + 0.5) / (static_cast<double>(other.strong_count) + 0.5));
  return std::log(irt::normal_tail(-gap) / irt::normal_tail(gap)) + 2.0 * preference;
}

std::optional<KeyDispute> dispute_key(const ChoiceProfile& choices, data::Choice key) {
  constexpr double kPriorLogOdds = -1.0;
  const std::optional<AnswerProfile> rival = best_rival(choices, key);
  const AnswerProfile keyed = choices.of(key);
  if (key.empty() || !rival || choices.count < 20 ||
      static_cast<double>(rival->count) < kSeriousRival * static_cast<double>(keyed.count)) {
    return std::nullopt;
  }
  const double log_odds = kPriorLogOdds + duel(choices, *rival, keyed);
  const double gap = choices.ability_gap(*rival, keyed);
  const bool preferred = strong_lead(*rival, keyed) >= 2.0;
  const bool overtaking = gap >= 2.0 && 5 * rival->strong_count >= 3 * keyed.strong_count;
  if (log_odds < 0.0 || !(preferred || overtaking)) {
    return std::nullopt;
  }
  const bool stands_out = std::ranges::all_of(choices.answers, [&](const AnswerProfile& other) {
    return other.answer == rival->answer || 2 * rival->strong_count >= 3 * other.strong_count;
  });
  const bool key_gains = keyed.count > 0 && gap <= 0.0;
  return KeyDispute{
      .rival = *rival, .log_odds = log_odds, .clear = stands_out && !key_gains && strong_lead(*rival, keyed) >= 4.0};
}

std::vector<std::optional<KeyDispute>> dispute_keys(const Log& log, const Model& model,
                                                    std::span<const data::Choice> keys) {
  // No one rival can have more than all the wrong answers together.
  std::vector<std::array<double, 2>> outcomes(keys.size());
  for (std::size_t position = 0; position < log.choices.size(); ++position) {
    const irt::Response response = log.marks.all()[position];
    outcomes[response.item()][response.correct() ? 1 : 0] += !log.choices[position].empty() ? 1.0 : 0.0;
  }
  std::vector<bool> suspects(keys.size());
  for (std::size_t item = 0; item < keys.size(); ++item) {
    const auto [wrong, right] = outcomes[item];
    suspects[item] = !keys[item].empty() && wrong > 0.0 && wrong >= kSeriousRival * right;
  }
  std::vector<std::optional<KeyDispute>> disputes(keys.size());
  if (std::ranges::count(suspects, true) > 0) {
    const ObservedLog observed = observe(log, AbilityGrid(model), suspects);
    for (std::size_t item = 0; item < keys.size(); ++item) {
      disputes[item] = dispute_key(profile_choices(observed.items[item]), keys[item]);
    }
  }
  return disputes;
}

}  // namespace ogive::analytics
