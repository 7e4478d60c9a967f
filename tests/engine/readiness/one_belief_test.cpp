#include <numeric>

#include "ogive/data/store/bank/items.hpp"
#include "ogive/data/store/learners/learners.hpp"
#include "ogive/data/store/learners/responses.hpp"
#include "ogive/engine/calibration/calibrate.hpp"
#include "ogive/engine/calibration/import_parameters.hpp"
#include "ogive/engine/readiness/guidance.hpp"
#include "ogive/engine/readiness/predict.hpp"
#include "ogive/engine/session/session.hpp"
#include "ogive/tests/engine/simulated_bank.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::engine {

namespace {

/// 200 questions from b = -3 to 3, of which every fourth has the topic "weak".
struct StudiedBank {
  StudiedBank() {
    workspace.clock = [] { return data::Time{1'000'000}; };
    const data::Bank simulated = tests::simulated_bank(200);
    std::vector<KnownItem> known;
    for (data::Item item : simulated.items()) {
      item.topics = {known.size() % 4 == 1 ? "weak" : "other"};
      known.push_back({data::save_item(exam.database(), bank, item), {.b = difficulty(known.size())}});
    }
    adopt_parameters(exam, known, false);
  }

  static double difficulty(std::size_t item) { return 6.0 * static_cast<double>(item) / 199 - 3.0; }

  void store(const std::string& learner, const std::vector<data::Response>& responses) {
    data::ResponseWriter(exam.database(), bank)
        .append(data::ensure_learner(exam.database(), exam.row(), learner).row, responses);
  }

  Workspace workspace{":memory:", {.create = true}};
  Exam exam = workspace.ensure_exam();
  data::Bank bank{exam.row()};
};

TEST_CASE("predictions, readiness, the plan and practice agree on a learner who has improved", "[engine][readiness]") {
  StudiedBank studied;
  std::vector<data::Response> responses;
  for (data::ItemIndex day = 0; day < 6; ++day) {
    for (data::ItemIndex item = day; item < 200; item += 9) {
      responses.push_back({.item = item,
                           .outcome = data::right_if(StudiedBank::difficulty(item) < 0.8 * day - 2.0),
                           .time = 86'400 * (day + 5)});
    }
  }
  studied.store("ada", responses);
  const Guidance guidance = guide_learner(studied.exam, "ada");
  const analytics::Forecast& forecast = guidance.readiness.forecast;
  REQUIRE(forecast.ability > 0.6);  // All her answers taken as one sitting would give 0.

  std::vector<data::LearnerItemPair> pairs;
  for (const data::Item& item : studied.bank.items()) {
    pairs.push_back({.learner = "ada", .item = item.id});
  }
  const std::vector<double> chances = predict_answers(studied.exam, pairs);
  // The forecast is of new questions, so it matches the predictions for those that she has not met, and no others.
  double unmet = 0.0;
  double count = 0.0;
  for (std::size_t item = 0; item < 200; ++item) {
    unmet += item % 9 >= 6 ? chances[item] : 0.0;
    count += item % 9 >= 6 ? 1.0 : 0.0;
  }
  CHECK_THAT(unmet / count, tests::WithinAbs(forecast.score.value, 0.01));
  CHECK(std::accumulate(chances.begin(), chances.end(), 0.0) / 200 > forecast.score.value + 0.05);

  const auto chance_of = [&](const std::string& id) { return chances[studied.bank.require(id)]; };
  CHECK_THAT(chance_of(guidance.next_questions.front().id), tests::WithinAbs(0.7, 0.08));
  // A practice session's first question is a review, and its second is new.
  SessionView view = start_session(studied.exam, "ada", {.mode = data::SessionMode::practice, .seed = 1});
  view = answer_question(studied.exam, view.id, {.item = view.question->id, .letters = "A"});
  CHECK_THAT(chance_of(view.question->id), tests::WithinAbs(0.7, 0.1));
}

TEST_CASE("the plan starts with a new question on the weakest topic", "[engine][readiness]") {
  StudiedBank studied;
  std::vector<data::Response> responses;
  for (data::ItemIndex item = 0; item < 200; item += 3) {
    responses.push_back({.item = item, .outcome = data::right_if(item % 4 != 1 && item < 150)});
  }
  studied.store("ada", responses);
  const data::ItemIndex first = studied.bank.require(guide_learner(studied.exam, "ada").next_questions.front().id);
  CHECK(first % 4 == 1);
  CHECK(first % 3 != 0);
}

TEST_CASE("an answer too fast to be read counts nowhere, and calibration says so", "[engine][readiness]") {
  StudiedBank studied;
  studied.store("ada", {{.item = 100, .outcome = data::Outcome::right, .seconds = 1.0F}});
  studied.store("bo", {{.item = 100, .outcome = data::Outcome::right, .seconds = 10.0F}});
  const std::vector<data::LearnerItemPair> pairs{{"ada", "q102"}, {"nobody", "q102"}, {"bo", "q102"}};
  const std::vector<double> chances = predict_answers(studied.exam, pairs);
  CHECK(chances[0] == chances[1]);
  CHECK(chances[2] > chances[1] + 0.05);

  const CalibrateResult result = calibrate(studied.exam);
  CHECK(result.summary.responses == 1);
  CHECK_THAT(result.warnings.back(), tests::Mentions("Left out 1 answer given before"));
}

}  // namespace
}  // namespace ogive::engine
