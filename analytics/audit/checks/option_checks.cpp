#include "ogive/analytics/audit/checks/option_checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "ogive/analytics/answers/model_curves.hpp"
#include "ogive/analytics/html/format.hpp"
#include "ogive/data/records/wrong_answers.hpp"

namespace ogive::analytics::audit {
namespace {

/// The votes as choices by people of unknown ability.
ChoiceProfile profile_of_votes(const data::Tally& tally) {
  ChoiceProfile profile;
  for (const data::VoteCount& count : tally.counts) {
    if (!count.answer.empty()) {
      profile.count += static_cast<std::size_t>(count.votes);
      profile.answers.push_back({.answer = count.answer, .count = static_cast<std::size_t>(count.votes)});
    }
  }
  return profile;
}

/// Whether a distractor draws far less than an even share of the wrong picks, and surely so. On an easy question
/// every distractor is rare, so rarity alone proves nothing.
bool is_dead(double picks, double wrong_picks, double distractors, double answers) {
  const double even = 1.0 / distractors;
  if (picks >= 0.02 * answers || picks > 0.15 * even * wrong_picks || wrong_picks == 0.0) {
    return false;
  }
  // Chernoff's bound on the binomial tail, which is exact for no picks at all.
  const double share = picks / wrong_picks;
  const double divergence =
      (picks > 0.0 ? share * std::log(share / even) : 0.0) + (1.0 - share) * std::log((1.0 - share) / (1.0 - even));
  return std::exp(-wrong_picks * divergence) < 0.005;
}

std::optional<Finding> find_dead_options(const data::Item& item, const ChoiceProfile& choices, std::string_view noun) {
  std::vector<std::size_t> distractors;
  std::size_t wrong_picks = 0;
  for (std::size_t option = 0; option < item.options.size(); ++option) {
    if (!item.key.contains(option)) {
      distractors.push_back(option);
      wrong_picks += choices.picks(option);
    }
  }
  Finding finding{.flag = AuditFlag::dead_option,
                  .advice = "Replace it with a mistake that learners really make: as it is, it makes guessing easier."};
  for (const std::size_t option : distractors) {
    const std::size_t picks = choices.picks(option);
    if (is_dead(static_cast<double>(picks), static_cast<double>(wrong_picks), static_cast<double>(distractors.size()),
                static_cast<double>(choices.count))) {
      finding.message +=
          fmt::format("{}Option {} got {} of {}.", finding.options.empty() ? "" : " ", data::option_label(option),
                      picks == 0 ? "none" : fmt::format("only {}", picks), html::counted(choices.count, noun));
      finding.options = finding.options.with(option);
      finding.rank += 1.0 - static_cast<double>(picks) / static_cast<double>(wrong_picks);
    }
  }
  return finding.options.empty() ? std::nullopt : std::optional(finding);
}

Finding second_answer(const data::Item& item, data::Choice rival, Severity severity, double share,
                      std::string message) {
  return {.flag = AuditFlag::two_answers,
          .severity = severity,
          .rank = share,
          .message = std::move(message),
          .advice = fmt::format("Check whether {} can be defended too. If so, reword the question so that only {} is.",
                                rival.letters(), item.key.letters()),
          .options = rival,
          .effect = share};
}

/// A wrong answer that behaves like a right one: many strong learners give it, and those who do are clearly abler
/// than those who give the other wrong answers and about as able as those who give the key.
std::optional<Finding> find_second_answer_in_log(const data::Item& item, const ChoiceProfile& choices) {
  const AnswerProfile key = choices.of(item.key);
  for (const AnswerProfile& rival : choices.answers) {
    if (rival.answer == item.key || 4 * rival.strong_count < choices.strong_count ||
        rival.count + key.count == choices.count) {
      continue;
    }
    AnswerProfile others{.count = choices.count - rival.count - key.count};
    others.mean_ability =
        (choices.mean_ability * static_cast<double>(choices.count) -
         rival.mean_ability * static_cast<double>(rival.count) - key.mean_ability * static_cast<double>(key.count)) /
        static_cast<double>(others.count);
    if (choices.ability_gap(rival, others) >= 3.5 &&
        rival.mean_ability - others.mean_ability >= 0.75 * (key.mean_ability - others.mean_ability)) {
      const auto strong = static_cast<double>(choices.strong_count);
      const double share = static_cast<double>(rival.strong_count) / strong;
      return second_answer(
          item, rival.answer, Severity::medium, share,
          fmt::format("Of the {} strongest learners who answered, {} chose {} and {} the key, {}. Those who choose {} "
                      "are about as able as those who choose the key.",
                      choices.strong_count, html::percent(share), rival.answer.letters(),
                      html::percent(static_cast<double>(key.strong_count) / strong), item.key.letters(),
                      rival.answer.letters()));
    }
  }
  return std::nullopt;
}

std::optional<Finding> find_split_vote(const data::Item& item, const ChoiceProfile& votes) {
  const AnswerProfile key = votes.of(item.key);
  for (const AnswerProfile& rival : votes.answers) {
    if (rival.answer != item.key && votes.count >= 20 && 5 * rival.count >= 2 * votes.count &&
        5 * rival.count >= 4 * key.count) {
      return second_answer(
          item, rival.answer, Severity::low, static_cast<double>(rival.count) / static_cast<double>(votes.count),
          fmt::format("The community is split: {} of {} votes went to {} and {} to the key, {}.", rival.count,
                      votes.count, rival.answer.letters(), key.count, item.key.letters()));
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> check_options(const data::Item& item, const data::Tally& tally, const ChoiceProfile& choices) {
  std::vector<Finding> findings;
  if (item.key.empty()) {
    return findings;
  }
  const ChoiceProfile votes = profile_of_votes(tally);
  const bool from_log = choices.count >= votes.count;
  for (const std::optional<Finding>& finding :
       {from_log ? find_second_answer_in_log(item, choices) : find_split_vote(item, votes),
        find_dead_options(item, from_log ? choices : votes, from_log ? "answer" : "vote")}) {
    if (finding) {
      findings.push_back(*finding);
    }
  }
  return findings;
}

std::optional<Finding> find_rising_answer(const data::Item& item, const ChoiceProfile& choices,
                                          const irt::ItemPosterior& curve, const irt::Normal& population) {
  const std::array abilities{population.mean, population.mean + population.sd, population.mean + 2.0 * population.sd};
  const ModelCurves chances = choices.count < 100 ? ModelCurves() : wrong_answer_chances(item, curve, abilities);
  if (chances.empty()) {
    return std::nullopt;
  }
  const double key = irt::probability(curve, abilities[2]);
  for (const AnswerProfile& rival : choices.answers) {
    const std::optional<std::size_t> number = data::wrong_answer_number(item, rival.answer);
    if (!number || rival.count == choices.count || 10 * rival.strong_count < choices.strong_count) {
      continue;
    }
    const std::vector<double>& chance = chances[*number];
    const AnswerProfile others{.count = choices.count - rival.count,
                               .mean_ability = (choices.mean_ability * static_cast<double>(choices.count) -
                                                rival.mean_ability * static_cast<double>(rival.count)) /
                                               static_cast<double>(choices.count - rival.count)};
    if (chance[0] < chance[1] && chance[1] < chance[2] && chance[2] >= std::max(0.2, key / 3.0) &&
        choices.ability_gap(rival, others) >= 3.0) {
      return second_answer(
          item, rival.answer, Severity::low, chance[2],
          fmt::format("The abler the learner, the likelier {}: its curve rises from {} for an average learner to {} "
                      "for a very strong one, where the key, {}, has {}.",
                      rival.answer.letters(), html::percent(chance[0]), html::percent(chance[2]), item.key.letters(),
                      html::percent(key)));
    }
  }
  return std::nullopt;
}

std::string describe_support(const data::Tally& tally, const ChoiceProfile& choices, std::size_t option) {
  const auto votes = static_cast<std::size_t>(tally.votes_including(option));
  const auto all_votes = static_cast<std::size_t>(tally.total());
  const auto part = [](std::size_t some, std::size_t all, std::string_view noun) {
    return all == 0 ? "" : html::grouped(some) + " of " + html::counted(all, noun);
  };
  return part(votes, all_votes, "vote") + (all_votes > 0 && choices.count > 0 ? " · " : "") +
         part(choices.picks(option), choices.count, "answer");
}

}  // namespace ogive::analytics::audit
