#include "ogive/analytics/audit/checks/keys.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "ogive/analytics/audit/statistics/significance.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::analytics::audit {
namespace {

/// A rival needs at least this share of the key's count before abilities are worth looking at.
constexpr double kSeriousRival = 1.0 / 3.0;

/// The evidence that `one` rather than `other` is the right answer, in log-odds: the right answer is the one that
/// gains with ability, and the one that strong learners choose.
double duel(const ChoiceProfile& choices, const AnswerProfile& one, const AnswerProfile& other) {
  const double gap = std::clamp(choices.ability_gap(one, other), -5.0, 5.0);
  const double preference =
      std::log((static_cast<double>(one.strong_count) + 0.5) / (static_cast<double>(other.strong_count) + 0.5));
  return std::log(irt::normal_tail(-gap) / irt::normal_tail(gap)) + 2.0 * preference;
}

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

/// The votes for an answer and for the key, and for all answers.
struct VoteLead {
  data::Choice rival;
  std::int64_t for_rival = 0;
  std::int64_t for_key = 0;
  std::int64_t total = 0;
};

VoteLead count_vote_lead(const data::Item& item, const data::Tally& tally) {
  VoteLead lead;
  for (const data::VoteCount& count : tally.counts) {
    lead.total += count.votes;
    if (count.answer == item.key) {
      lead.for_key = count.votes;
    } else if (!count.answer.empty() && count.votes > lead.for_rival) {
      lead.rival = count.answer;
      lead.for_rival = count.votes;
    }
  }
  return lead;
}

std::string describe_vote_lead(const VoteLead& lead, const data::Item& item) {
  return fmt::format("{} of {} went to {} and {} to the key, {}.", lead.for_rival,
                     html::counted(static_cast<std::size_t>(lead.total), "vote"), lead.rival.letters(), lead.for_key,
                     item.key.letters());
}

Finding disputed_by_log(const data::Item& item, const data::Tally& tally, const ChoiceProfile& choices,
                        const KeyDispute& dispute) {
  const AnswerProfile key = choices.of(item.key);
  const auto strong = static_cast<double>(choices.strong_count);
  const double rival_share = static_cast<double>(dispute.rival.strong_count) / strong;
  const double key_share = static_cast<double>(key.strong_count) / strong;
  const std::string rival = dispute.rival.answer.letters();
  Finding finding{.flag = AuditFlag::key_disputed,
                  .severity = dispute.clear ? Severity::high : Severity::medium,
                  .rank = 1.0 + dispute.log_odds,  // Above any finding from votes.
                  .message = fmt::format(
                      "{} {}: of the {} strongest who answered, {} chose it and {} the key, {}. {}",
                      rival_share > key_share ? "Strong learners prefer" : "As ability rises, learners turn to", rival,
                      choices.strong_count, html::percent(rival_share), html::percent(key_share), item.key.letters(),
                      dispute.clear ? "If it were merely hard, the key would gain ground with ability; it does not."
                                    : "The question may also be merely hard."),
                  .suggested_key = dispute.rival.answer,
                  .effect = rival_share - key_share};
  if (const VoteLead lead = count_vote_lead(item, tally); lead.for_rival > lead.for_key) {
    finding.message += " " + describe_vote_lead(lead, item);
    finding.probability = chance_key_is_outvoted(item, tally);
  }
  return finding;
}

std::optional<Finding> disputed_by_votes(const data::Item& item, const data::Tally& tally,
                                         const ChoiceProfile& choices) {
  const VoteLead lead = count_vote_lead(item, tally);
  if (lead.for_rival <= lead.for_key) {
    return std::nullopt;
  }
  const double chance = chance_key_is_outvoted(item, tally);
  Finding finding{
      .flag = AuditFlag::key_disputed,
      .rank = chance,
      .message = fmt::format("{} The chance that the community prefers another answer is {}.",
                             describe_vote_lead(lead, item), chance > 0.99 ? "over 99%" : html::percent(chance)),
      .suggested_key = lead.rival,
      .probability = chance};
  if (choices.count >= 50 && duel(choices, choices.of(item.key), choices.of(lead.rival)) > 4.0) {
    finding.message += " The logs back the key, so this is more likely a common mistake.";
  } else if (lead.total < 10 || chance < 0.9) {
    finding.message +=
        lead.total < 10 ? " This is weak evidence: the votes are few." : " This is weak evidence: the vote is close.";
  } else {
    const bool landslide = lead.total >= 20 && chance >= 0.99 && lead.for_rival >= 2 * lead.for_key;
    finding.severity = landslide ? Severity::high : Severity::medium;
  }
  return finding;
}

/// P(X < x) for X ~ Gamma(shape, 1).
double gamma_below(double shape, double x) { return 1.0 - chi_square_tail(2.0 * x, 2.0 * shape); }

}  // namespace

double chance_key_is_outvoted(const data::Item& item, const data::Tally& tally) {
  std::map<data::Choice, double> shapes{{item.key, 1.0}};
  for (std::size_t option = 0; option < item.options.size() && item.key.size() == 1; ++option) {
    shapes[data::Choice::of(option)] = 1.0;
  }
  for (const data::VoteCount& count : tally.counts) {
    if (!count.answer.empty() && count.votes > 0) {
      shapes[count.answer] = 1.0 + static_cast<double>(count.votes);
    }
  }
  // Dirichlet shares are independent gammas over their sum, so the key leads when its gamma is the largest. In
  // u = log x that gamma has the smooth density exp(shape u - e^u), which an even grid integrates very exactly.
  const double shape = shapes.extract(item.key).mapped();
  const double reach = 6.0 / std::sqrt(shape);
  std::vector<double> nodes = irt::even_nodes(std::log(shape) - reach - 8.0 / shape, std::log(shape) + reach, 81);
  std::vector<double> log_weights(nodes.size());
  std::ranges::transform(nodes, log_weights.begin(), [&](double u) { return shape * u - std::exp(u); });
  return 1.0 - irt::from_log_weights(std::move(nodes), std::move(log_weights)).expectation([&](double u) {
    double leads = 1.0;
    for (const auto& [answer, other_shape] : shapes) {
      leads *= gamma_below(other_shape, std::exp(u));
    }
    return leads;
  });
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

std::optional<Finding> check_key(const data::Item& item, const data::Tally& tally, const ChoiceProfile& choices) {
  if (item.key.empty()) {
    return std::nullopt;
  }
  const std::optional<KeyDispute> dispute = dispute_key(choices, item.key);
  std::optional<Finding> finding = dispute ? std::optional(disputed_by_log(item, tally, choices, *dispute))
                                           : disputed_by_votes(item, tally, choices);
  if (finding) {
    finding->advice = fmt::format("Check whether {} is the right answer. If so, change the key; if not, dismiss this.",
                                  finding->suggested_key.letters());
  }
  return finding;
}

}  // namespace ogive::analytics::audit
