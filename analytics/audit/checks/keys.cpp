#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "ogive/analytics/audit/checks/checks.hpp"
#include "ogive/analytics/audit/statistics/significance.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/irt/quadrature.hpp"

namespace ogive::analytics::audit {
namespace {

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
  std::vector<double> log_weights = irt::values_at(nodes, [&](double u) { return shape * u - std::exp(u); });
  return 1.0 - irt::from_log_weights(std::move(nodes), std::move(log_weights)).expectation([&](double u) {
    double leads = 1.0;
    for (const auto& [answer, other_shape] : shapes) {
      leads *= gamma_below(other_shape, std::exp(u));
    }
    return leads;
  });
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
