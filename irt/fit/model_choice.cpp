#include "ogive/irt/fit/model_choice.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "ogive/irt/models/forms.hpp"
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

/// Simplest first. A model with a unit slope is left out, since it predicts as the one with a shared slope does. With
/// part marks, the 2PL goes by the name of a model for them.
std::vector<Model> candidate_models(const FitOptions& options) {
  const bool part_marks = std::ranges::any_of(options.forms, [](const ItemForm& form) { return form.steps > 1; });
  std::vector<Model> candidates;
  for (std::size_t place = 0; place < named_models().size(); ++place) {
    const NamedModel& named = named_models()[place];
    const auto model = static_cast<Model>(place);
    if (named.slopes != SlopeRule::unit && !named.wrong_answers &&
        (part_marks ? model != Model::two_pl : named.step_model == nullptr)) {
      candidates.push_back(model);
    }
  }
  std::ranges::stable_sort(candidates, {}, [](Model model) { return named_model(model).parameters_per_item(); });
  return candidates;
}

bool names_wrong_answer(const FitOptions& options, Response answer) {
  return answer.outcome() >= 2 && !options.forms.empty() && options.forms[answer.item()].steps == 1 &&
         answer.outcome() - 2 < options.forms[answer.item()].wrong_answers.size();
}

Model nested_counterpart(Model model) {
  const auto found = std::ranges::find_if(named_models(), [&](const NamedModel& named) {
    return named.wrong_answers && named.guessing == named_model(model).guessing;
  });
  return static_cast<Model>(found - named_models().begin());
}

/// By held-out learner: the log-likelihood of which wrong answers they gave, if that had nothing to do with ability.
/// Less this, a nested model's score compares with those of the others.
std::vector<double> wrong_answers_by_chance(const Responses& training, const Responses& held_out,
                                            const FitOptions& options) {
  std::vector<std::vector<std::size_t>> counts;
  counts.reserve(options.forms.size());
  for (const ItemForm& form : options.forms) {
    counts.emplace_back(2 + form.wrong_answers.size());
  }
  for (const Response answer : training.all()) {
    if (names_wrong_answer(options, answer)) {
      ++counts[answer.item()][answer.outcome()];
    }
  }
  std::vector<std::vector<double>> shares(counts.size());
  std::ranges::transform(options.forms, counts, shares.begin(), wrong_answer_shares);
  std::vector<double> sums(held_out.learner_count());
  for (std::size_t learner = 0; learner < sums.size(); ++learner) {
    for (const Response answer : held_out.of(learner)) {
      sums[learner] +=
          names_wrong_answer(options, answer) ? std::log(shares[answer.item()][answer.outcome() - 2]) : 0.0;
    }
  }
  return sums;
}

struct HeldOutScores {
  std::vector<Model> candidates;
  std::vector<std::vector<double>> log_likelihoods;  // By candidate, of each held-out learner.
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

/// Adds the candidates to `scores`. The folds are the same on every call.
void cross_validate(const Responses& responses, const std::vector<std::size_t>& learners, FitOptions options,
                    const std::vector<Model>& candidates, HeldOutScores& scores) {
  options.prior = Prior::hierarchical;
  options.exact_errors = false;
  options.learner_groups.clear();
  options.tolerance = std::max(options.tolerance, 1e-3);
  options.max_iterations = std::min(options.max_iterations, 60);

  const std::size_t first = scores.candidates.size();
  scores.candidates.insert(scores.candidates.end(), candidates.begin(), candidates.end());
  scores.log_likelihoods.resize(scores.candidates.size());
  scores.responses = 0;
  for (std::size_t fold = 0; fold < kFolds && scores.responses < kEnoughHeldOutResponses; ++fold) {
    Responses training(responses.item_count());
    Responses held_out(responses.item_count());
    for (std::size_t place = 0; place < learners.size(); ++place) {
      (place % kFolds == fold ? held_out : training).add_learner(responses.of(learners[place]));
    }
    scores.responses += held_out.size();
    for (std::size_t candidate = first; candidate < scores.candidates.size(); ++candidate) {
      options.model = scores.candidates[candidate];
      const FitResult fitted = fit(training, options);
      std::vector<double> sums = marginal_log_likelihoods(held_out, fitted.items, fitted.population);
      if (named_model(options.model).wrong_answers) {
        std::ranges::transform(sums, wrong_answers_by_chance(training, held_out, options), sums.begin(), std::minus());
      }
      std::ranges::copy(sums, std::back_inserter(scores.log_likelihoods[candidate]));
    }
  }
}

}  // namespace

ModelChoice choose_model(const Responses& responses, const FitOptions& options) {
  const std::vector<std::size_t> learners = sample_learners(responses);
  if (learners.size() < kFewestLearnersToCompare || responses.size() < kFewestResponsesToCompare) {
    return {};
  }
  HeldOutScores scores;
  cross_validate(responses, learners, options, candidate_models(options), scores);

  const bool shows_slopes = responses.size() >= kResponsesToShowSlopes * count_answered_items(responses);
  std::size_t chosen = 0;
  while (!shows_slopes && named_model(scores.candidates[chosen]).slopes != SlopeRule::own) {
    ++chosen;
  }
  const auto challenge = [&](std::size_t candidate) {
    const ModelEvidence challenger = scores.compare(candidate, chosen);
    chosen = challenger.excess < -kZ90 * challenger.excess_se ? candidate : chosen;
  };
  for (std::size_t candidate = 0; candidate < scores.candidates.size(); ++candidate) {
    challenge(candidate);
  }
  if (std::ranges::any_of(responses.all(), [&](Response answer) { return names_wrong_answer(options, answer); })) {
    cross_validate(responses, learners, options, {nested_counterpart(scores.candidates[chosen])}, scores);
    challenge(scores.candidates.size() - 1);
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
