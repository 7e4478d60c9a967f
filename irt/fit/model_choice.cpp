#include "ogive/irt/fit/model_choice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ogive/irt/models/named_models.hpp"
#include "ogive/irt/quadrature.hpp"
#include "ogive/irt/random.hpp"

namespace ogive::irt {
namespace {

constexpr std::size_t kFolds = 5;
constexpr std::size_t kFewestLearnersToCompare = 20;
constexpr std::size_t kFewestResponsesToCompare = 500;
constexpr std::size_t kEnoughHeldOutResponses = 50'000;
// With fewer responses per item than this, failing to see slopes differ is no sign that they are equal.
constexpr std::size_t kResponsesToShowSlopes = 50;

/// Learners with answers in a fixed random order: as many as it takes to tell the models apart.
std::vector<std::size_t> sample_learners(const Responses& responses) {
  std::vector<std::size_t> learners(responses.learner_count());
  std::iota(learners.begin(), learners.end(), std::size_t{0});
  std::erase_if(learners, [&](std::size_t learner) { return responses.of(learner).empty(); });
  Random(1).shuffle(learners);

  const auto budget = std::clamp<std::size_t>(1000 * responses.item_count(), 400'000, 1'500'000);
  std::size_t kept = 0;
  for (std::size_t size = 0; kept < learners.size() && (size < budget || kept < kFewestLearnersToCompare); ++kept) {
    size += responses.of(learners[kept]).size();
  }
  learners.resize(kept);
  return learners;
}

std::size_t count_answered_items(const Responses& responses) {
  std::vector<char> answered(responses.item_count());
  for (const Response response : responses.all()) {
    answered[response.item()] = 1;
  }
  return static_cast<std::size_t>(std::ranges::count(answered, 1));
}

/// Simplest first. A model with a unit slope is left out, since it predicts as the one with a shared slope does.
std::vector<Model> candidate_models() {
  std::vector<Model> candidates;
  for (std::size_t place = 0; place < named_models().size(); ++place) {
    if (named_models()[place].slopes != SlopeRule::unit) {
      candidates.push_back(static_cast<Model>(place));
    }
  }
  return candidates;
}

struct HeldOutScores {
  std::vector<Model> candidates = candidate_models();
  std::vector<std::vector<double>> log_likelihoods{candidates.size()};  // By candidate, of each held-out learner.
  std::size_t responses = 0;

  [[nodiscard]] double log_loss(std::size_t candidate) const {
    const auto& scores = log_likelihoods[candidate];
    return -std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(responses);
  }

  /// Learners are the independent units, and each is scored by both models.
  [[nodiscard]] ModelEvidence compare(std::size_t candidate, std::size_t reference) const {
    const double excess = log_loss(candidate) - log_loss(reference);
    const std::size_t learners = log_likelihoods[candidate].size();
    const double mean = excess * static_cast<double>(responses) / static_cast<double>(learners);
    double squares = 0.0;
    for (std::size_t learner = 0; learner < learners; ++learner) {
      squares += std::pow(log_likelihoods[reference][learner] - log_likelihoods[candidate][learner] - mean, 2);
    }
    return {.model = candidates[candidate],
            .log_loss = log_loss(candidate),
            .excess = excess,
            .excess_se = std::sqrt(squares) / static_cast<double>(responses)};
  }
};

HeldOutScores cross_validate(const Responses& responses, const std::vector<std::size_t>& learners, FitOptions options) {
  options.prior = Prior::hierarchical;
  options.exact_errors = false;
  options.learner_groups.clear();
  options.tolerance = std::max(options.tolerance, 1e-3);
  options.max_iterations = std::min(options.max_iterations, 60);

  HeldOutScores scores;
  for (std::size_t fold = 0; fold < kFolds && scores.responses < kEnoughHeldOutResponses; ++fold) {
    Responses training(responses.item_count());
    Responses held_out(responses.item_count());
    for (std::size_t place = 0; place < learners.size(); ++place) {
      (place % kFolds == fold ? held_out : training).add_learner(responses.of(learners[place]));
    }
    scores.responses += held_out.size();
    for (std::size_t candidate = 0; candidate < scores.candidates.size(); ++candidate) {
      options.model = scores.candidates[candidate];
      const FitResult fitted = fit(training, options);
      std::ranges::copy(marginal_log_likelihoods(held_out, fitted.items, fitted.population),
                        std::back_inserter(scores.log_likelihoods[candidate]));
    }
  }
  return scores;
}

}  // namespace

ModelChoice choose_model(const Responses& responses, const FitOptions& options) {
  const std::vector<std::size_t> learners = sample_learners(responses);
  if (learners.size() < kFewestLearnersToCompare || responses.size() < kFewestResponsesToCompare) {
    return {};
  }
  const HeldOutScores scores = cross_validate(responses, learners, options);

  const bool shows_slopes = responses.size() >= kResponsesToShowSlopes * count_answered_items(responses);
  std::size_t chosen = 0;
  while (!shows_slopes && named_model(scores.candidates[chosen]).slopes != SlopeRule::own) {
    ++chosen;
  }
  for (std::size_t candidate = 0; candidate < scores.candidates.size(); ++candidate) {
    const ModelEvidence challenger = scores.compare(candidate, chosen);
    if (challenger.excess < -kZ90 * challenger.excess_se) {
      chosen = candidate;
    }
  }

  ModelChoice choice{.model = scores.candidates[chosen],
                     .reason = ChoiceReason::predicts_best,
                     .held_out_learners = scores.log_likelihoods[chosen].size(),
                     .held_out_responses = scores.responses};
  for (std::size_t candidate = 0; candidate < scores.candidates.size(); ++candidate) {
    choice.evidence.push_back(scores.compare(candidate, chosen));
    if (choice.evidence.back().excess < 0.0) {
      choice.reason = ChoiceReason::no_clear_gain;
    }
  }
  return choice;
}

}  // namespace ogive::irt
