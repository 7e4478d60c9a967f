#include "ogive/analytics/evaluation/held_out.hpp"

#include <algorithm>
#include <cmath>

#include "ogive/irt/check.hpp"
#include "ogive/irt/parallel.hpp"
#include "ogive/irt/population.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/irt/scoring.hpp"

namespace ogive::analytics {
namespace {

struct RightCount {
  double right = 0.0;
  double answers = 0.0;

  void add(irt::Response response) {
    right += response.correct() ? 1.0 : 0.0;
    answers += 1.0;
  }
  /// As if five more answers had shown the `usual` share.
  [[nodiscard]] double log_odds(double usual) const { return irt::logit((right + 5.0 * usual) / (answers + 5.0)); }
};

/// `predictor_for(learner)` gives a function from an item to the chance that this learner gets it right.
template <typename PredictorFor>
PredictionScores score_held_out(const irt::Responses& held_out, const PredictorFor& predictor_for) {
  std::vector<PredictedAnswer> predictions(held_out.size());
  irt::parallel_for(held_out.learner_count(), [&](std::size_t learner) {
    const std::span<const irt::Response> responses = held_out.of(learner);
    if (responses.empty()) {
      return;
    }
    const auto predict = predictor_for(learner);
    std::ranges::transform(responses, predictions.begin() + (responses.data() - held_out.all().data()),
                           [&](irt::Response response) {
                             return PredictedAnswer{.chance = predict(response.item()), .correct = response.correct()};
                           });
  });
  return score_predictions(predictions);
}

}  // namespace

SplitLog split_at_random(const irt::Responses& responses, double share, std::uint64_t seed) {
  irt::check_between("the held-out share", share, 0.0, 1.0);
  SplitLog log{irt::Responses(responses.item_count()), irt::Responses(responses.item_count())};
  irt::Random random(seed);
  std::size_t unvisited = responses.size();
  auto wanted = static_cast<std::size_t>(std::llround(share * static_cast<double>(unvisited)));
  for (std::size_t learner = 0; learner < responses.learner_count(); ++learner) {
    std::vector<irt::Response> training;
    std::vector<irt::Response> held_out;
    for (const irt::Response response : responses.of(learner)) {
      (random.below(unvisited--) < wanted - held_out.size() ? held_out : training).push_back(response);
    }
    wanted -= held_out.size();
    log.training.add_learner(training);
    log.held_out.add_learner(held_out);
  }
  return log;
}

PredictionScores score_model(const SplitLog& log, std::span<const irt::ItemPosterior> items,
                             const irt::Normal& population) {
  return score_held_out(log.held_out, [&](std::size_t learner) {
    return [items, ability = irt::ability_posterior(items, log.training.of(learner), population)](std::size_t item) {
      return irt::chance_right(items[item], ability);
    };
  });
}

std::vector<Baseline> score_baselines(const SplitLog& log) {
  RightCount everyone;
  std::vector<RightCount> learners(log.training.learner_count());
  std::vector<RightCount> items(log.training.item_count());
  for (std::size_t learner = 0; learner < learners.size(); ++learner) {
    for (const irt::Response response : log.training.of(learner)) {
      everyone.add(response);
      learners[learner].add(response);
      items[response.item()].add(response);
    }
  }
  const double overall = everyone.log_odds(0.5);
  const double usual = irt::logistic(overall);
  const auto score = [&](bool by_learner, bool by_item) {
    return score_held_out(log.held_out, [&](std::size_t learner) {
      return [&, own = by_learner ? learners[learner].log_odds(usual) : overall](std::size_t item) {
        return irt::logistic(own + (by_item ? items[item].log_odds(usual) - overall : 0.0));
      };
    });
  };
  return {{"overall_share", "Overall share right", score(false, false)},
          {"learner_share", "Learner's share right", score(true, false)},
          {"item_share", "Question's share right", score(false, true)},
          {"both_shares", "Both shares combined", score(true, true)}};
}

}  // namespace ogive::analytics
