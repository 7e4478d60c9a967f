#include "ogive/analytics/learning/suspects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "ogive/irt/fit/fit.hpp"

namespace ogive::analytics {
namespace {

constexpr std::size_t kFewestToJudge = 20;  // Answers.

/// Odds against an honest learner: of a random clicker, and of a copier.
using Odds = std::array<double, 2>;

Odds likelihood_ratios(std::span<const irt::Response> answers, double honest, std::span<const Odds> log_blind) {
  constexpr double kCopierSlips = 0.01;
  if (answers.size() < kFewestToJudge) {
    return {};
  }
  const Odds log_copied{std::log(kCopierSlips), std::log1p(-kCopierSlips)};
  double clicking = 0.0;
  double copying = 0.0;
  for (const irt::Response answer : answers) {
    clicking += log_blind[answer.item()][answer.outcome()];
    copying += log_copied[answer.outcome()];
  }
  return {std::exp(std::min(clicking - honest, 100.0)), std::exp(std::min(copying - honest, 100.0))};
}

Odds chances_of(const Odds& ratios, const Odds& shares) {
  const double total = 1.0 - shares[0] - shares[1] + shares[0] * ratios[0] + shares[1] * ratios[1];
  return {shares[0] * ratios[0] / total, shares[1] * ratios[1] / total};
}

/// By EM, from imagined learners of whom few are either.
Odds learn_shares(std::span<const Odds> ratios) {
  constexpr Odds kUsualShares{0.01, 0.003};
  constexpr double kImagined = 50.0;
  constexpr double kMostShare = 0.3;
  constexpr int kCycles = 20;
  Odds shares = kUsualShares;
  for (int cycle = 0; cycle < kCycles; ++cycle) {
    Odds sums{kImagined * kUsualShares[0], kImagined * kUsualShares[1]};
    for (const Odds& own : ratios) {
      std::ranges::transform(sums, chances_of(own, shares), sums.begin(), std::plus());
    }
    std::ranges::transform(sums, shares.begin(), [&](double sum) {
      return std::min(kMostShare, sum / (kImagined + static_cast<double>(ratios.size())));
    });
  }
  return shares;
}

}  // namespace

std::string_view name_of(Suspicion suspicion) {
  constexpr std::array kNames{"random_clicking", "copied_keys", "impossible_speed"};
  return kNames.at(static_cast<std::size_t>(suspicion));
}

std::vector<Suspect> find_suspects(const Screening& log) {
  constexpr std::size_t kFewestTooFast = 10;
  std::vector<Odds> log_blind(log.blind_chances.size());
  std::ranges::transform(log.blind_chances, log_blind.begin(), [](double chance) {
    return Odds{std::log1p(-chance), std::log(chance)};
  });
  const std::vector<double> honest = irt::marginal_log_likelihoods(log.first_attempts, log.items, log.population);
  std::vector<Odds> ratios(honest.size());
  for (std::size_t learner = 0; learner < ratios.size(); ++learner) {
    ratios[learner] = likelihood_ratios(log.first_attempts.of(learner), honest[learner], log_blind);
  }
  const Odds shares = learn_shares(ratios);

  std::vector<Suspect> suspects;
  for (std::size_t learner = 0; learner < ratios.size(); ++learner) {
    const std::span<const irt::Response> answers = log.first_attempts.of(learner);
    const std::size_t too_fast = log.too_fast[learner];
    const bool hasty = too_fast >= std::max(kFewestTooFast, answers.size());
    const auto [clicks, copies] = chances_of(ratios[learner], shares);
    if (hasty || std::max(clicks, copies) > log.least_chance) {
      suspects.push_back({.learner = learner,
                          .reason = hasty             ? Suspicion::impossible_speed
                                    : clicks > copies ? Suspicion::random_clicking
                                                      : Suspicion::copied_keys,
                          .answers = answers.size(),
                          .right = static_cast<std::size_t>(std::ranges::count_if(answers, &irt::Response::correct)),
                          .too_fast = too_fast});
    }
  }
  return suspects;
}

}  // namespace ogive::analytics
