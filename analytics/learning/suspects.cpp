#include "ogive/analytics/learning/suspects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include "ogive/irt/fit/fit.hpp"
#include "ogive/irt/item_model.hpp"

namespace ogive::analytics {
namespace {

/// The likelier of two dishonest accounts of a learner's answers, and the log of its likelihood ratio against honesty.
struct Accusation {
  Suspicion reason = Suspicion::random_clicking;
  double log_ratio = -std::numeric_limits<double>::infinity();
};

/// Clicking and copying say nothing of part marks, or of which wrong answer is given.
irt::Responses right_or_wrong(const Screening& log) {
  irt::Responses kept(log.items.size());
  std::vector<irt::Response> answers;
  for (std::size_t learner = 0; learner < log.first_attempts.learner_count(); ++learner) {
    answers.clear();
    for (const irt::Response answer : log.first_attempts.of(learner)) {
      if (const irt::ItemPosterior& item = log.items[answer.item()]; irt::model_of(item).top_score(item) == 1) {
        answers.emplace_back(answer.item(), answer.correct());
      }
    }
    kept.add_learner(answers);
  }
  return kept;
}

std::vector<Accusation> accuse(const Screening& log) {
  constexpr std::size_t kFewestToJudge = 40;  // On a short test, honest beginners and experts look the same.
  constexpr double kCopierSlips = 0.01;
  using ByOutcome = std::array<double, 2>;
  const auto logs_of = [](double chance) { return ByOutcome{std::log1p(-chance), std::log(chance)}; };
  const ByOutcome log_copied = logs_of(1.0 - kCopierSlips);
  std::vector<ByOutcome> log_blind(log.blind_chances.size());
  std::ranges::transform(log.blind_chances, log_blind.begin(), logs_of);
  const bool plain = std::ranges::all_of(log.items, [](const irt::ItemPosterior& item) { return item.shape.empty(); });
  const irt::Responses reduced = plain ? irt::Responses() : right_or_wrong(log);
  const irt::Responses& marks = plain ? log.first_attempts : reduced;
  const std::vector<double> honest = irt::marginal_log_likelihoods(marks, log.items, log.population);

  std::vector<Accusation> accusations(honest.size());
  for (std::size_t learner = 0; learner < honest.size(); ++learner) {
    if (const auto answers = marks.of(learner); answers.size() >= kFewestToJudge) {
      double clicks = 0.0;
      double copies = 0.0;
      for (const irt::Response answer : answers) {
        clicks += log_blind[answer.item()][answer.correct() ? 1 : 0];
        copies += log_copied[answer.correct() ? 1 : 0];
      }
      accusations[learner] = {clicks > copies ? Suspicion::random_clicking : Suspicion::copied_keys,
                              std::max(clicks, copies) - honest[learner]};
    }
  }
  return accusations;
}

/// The e-BH procedure (Benjamini-Hochberg on likelihood ratios): of n learners, name the most k whose ratios all reach
/// n / (k * the share of false alarms).
double convincing_log_ratio(std::span<const Accusation> accusations) {
  constexpr double kFalseAlarms = 0.1;
  std::vector<double> ratios(accusations.size());
  std::ranges::transform(accusations, ratios.begin(), &Accusation::log_ratio);
  std::ranges::sort(ratios, std::greater());
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t named = 1; named <= ratios.size() && ratios[named - 1] > 0.0; ++named) {
    const double needed = std::log(static_cast<double>(ratios.size()) / (kFalseAlarms * static_cast<double>(named)));
    least = ratios[named - 1] >= needed ? needed : least;
  }
  return least;
}

}  // namespace

std::string_view name_of(Suspicion suspicion) {
  constexpr std::array kNames{"random_clicking", "copied_keys", "impossible_speed"};
  return kNames.at(static_cast<std::size_t>(suspicion));
}

std::vector<Suspect> find_suspects(const Screening& log) {
  constexpr std::size_t kFewestTooFast = 10;
  const std::vector<Accusation> accusations = accuse(log);
  const double least = log.proof == Proof::convincing ? convincing_log_ratio(accusations) : 0.0;
  std::vector<Suspect> suspects;
  for (std::size_t learner = 0; learner < accusations.size(); ++learner) {
    const std::span<const irt::Response> answers = log.first_attempts.of(learner);
    const bool hasty = log.too_fast[learner] >= std::max(kFewestTooFast, answers.size());
    if (hasty || accusations[learner].log_ratio >= least) {
      suspects.push_back({.learner = learner,
                          .reason = hasty ? Suspicion::impossible_speed : accusations[learner].reason,
                          .answers = answers.size(),
                          .right = static_cast<std::size_t>(std::ranges::count_if(answers, &irt::Response::correct)),
                          .too_fast = log.too_fast[learner]});
    }
  }
  return suspects;
}

}  // namespace ogive::analytics
