#include <algorithm>
#include <cmath>
#include <vector>

#include "ogive/analytics/evaluation/held_out.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {
namespace {

using tests::WithinAbs;

TEST_CASE("prediction scores match a case worked by hand", "[analytics][evaluation]") {
  const std::vector<PredictedAnswer> predictions{{0.9, true}, {0.6, false}, {0.6, true}, {0.2, false}, {0.1, true}};
  const PredictionScores scores = score_predictions(predictions);
  CHECK_THAT(scores.log_loss, WithinAbs(-std::log(0.9 * 0.4 * 0.6 * 0.8 * 0.1) / 5.0, 1e-12));
  // Of six pairs of a right and a wrong answer, three are in order and one is tied.
  CHECK_THAT(scores.auc.value(), WithinAbs(3.5 / 6.0, 1e-12));
  // The two at 0.6 share a group.
  CHECK_THAT(scores.calibration_error, WithinAbs((0.9 + 0.2 + 0.2 + 0.1) / 5.0, 1e-12));
  CHECK_THAT(scores.accuracy, WithinAbs(0.6, 1e-12));
}

TEST_CASE("one outcome has no AUC, and a sure miss has a finite loss", "[analytics][evaluation]") {
  const PredictionScores scores = score_predictions(std::vector<PredictedAnswer>{{0.0, true}, {0.5, true}});
  CHECK_FALSE(scores.auc);
  CHECK(std::isfinite(scores.log_loss));
  CHECK_THROWS(score_predictions({}));
  CHECK_THROWS(score_predictions(std::vector<PredictedAnswer>{{1.5, true}}));
}

TEST_CASE("a split holds out the share asked for and loses nothing", "[analytics][evaluation]") {
  irt::Responses responses(3);
  const std::vector<irt::Response> answers{{0, true}, {1, false}, {2, true}};
  for (int learner = 0; learner < 100; ++learner) {
    responses.add_learner(answers);
  }
  const SplitLog log = split_at_random(responses, 0.2, 7);
  CHECK(log.held_out.size() == 60);
  for (std::size_t learner = 0; learner < 100; ++learner) {
    std::vector<irt::Response> both(log.training.of(learner).begin(), log.training.of(learner).end());
    both.insert(both.end(), log.held_out.of(learner).begin(), log.held_out.of(learner).end());
    CHECK(std::ranges::is_permutation(both, answers));
  }
}

TEST_CASE("predictions use the training responses and no others", "[analytics][evaluation]") {
  SplitLog log{irt::Responses(2), irt::Responses(2)};
  log.training.add_learner({});
  log.held_out.add_learner(std::vector<irt::Response>{{0, true}, {1, true}});
  CHECK_THAT(score_model(log, std::vector<irt::ItemPosterior>(2), {}).log_loss, WithinAbs(std::log(2.0), 1e-6));
  for (const Baseline& baseline : score_baselines(log)) {
    CHECK_THAT(baseline.scores.log_loss, WithinAbs(std::log(2.0), 1e-12));
  }
}

}  // namespace
}  // namespace ogive::analytics
