#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/binomial.hpp>

#include "ogive/analytics/readiness/advice.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/irt/scoring.hpp"
#include "ogive/tests/analytics/simulated_learner.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {
namespace {

using tests::WithinAbs;

double chance_with_accuracy(const PassRule& rule, const ShareMoments& accuracy) {
  return ScoreDistribution(rule.questions, after_draw(accuracy, rule.questions)).pass_probability(rule);
}

}  // namespace

TEST_CASE("needing 35 of 50, a known accuracy of 65, 70, 75 and 80% passes 28, 57, 84 and 97%",
          "[analytics][readiness]") {
  const auto [accuracy, chance] =
      GENERATE(std::pair{0.65, 0.28}, std::pair{0.70, 0.57}, std::pair{0.75, 0.84}, std::pair{0.80, 0.97});
  CHECK_THAT(chance_with_accuracy({}, {.mean = accuracy}), WithinAbs(chance, 0.005));
  CHECK_THAT(chance_with_accuracy({}, {.mean = accuracy}),
             WithinAbs(1.0 - cdf(boost::math::binomial(50, accuracy), 34), 1e-7));

  const ExamModel model({.domains = {{.weight = 1.0}}, .items = {{.posterior = irt::known({})}}});
  CHECK_THAT(model.pass_probability_at(irt::logit(accuracy)), WithinAbs(chance, 0.005));
}

TEST_CASE("a uniform accuracy makes every score equally likely", "[analytics][readiness]") {
  const ScoreDistribution scores(19, after_draw({.mean = 0.5, .variance = 1.0 / 12.0}, 19));
  CHECK_THAT(std::ranges::min(scores.chances()), WithinAbs(0.05, 1e-12));
  CHECK_THAT(scores.range().low, WithinAbs(0.5 / 19, 1e-9));
  CHECK_THAT(scores.range().high, WithinAbs(18.5 / 19, 1e-9));
}

TEST_CASE("a pass mark that is a range averages over the scores that it could need", "[analytics][readiness]") {
  // A mark between 66% and 70% of 50 needs 34 or 35 right, equally often.
  const boost::math::binomial scores(50, 0.7);
  CHECK_THAT(chance_with_accuracy({.mark_low = 0.66, .mark_high = 0.70}, {.mean = 0.7}),
             WithinAbs(1.0 - 0.5 * (cdf(scores, 33) + cdf(scores, 34)), 1e-7));
  CHECK(PassRule{.questions = 100}.needed(0.07) == 7);  // 0.07 * 100 is 7.000000000000001.
}

TEST_CASE("drawing by domain leaves less to luck than drawing from one pool", "[analytics][readiness]") {
  const ExamModel model({.domains = {{.weight = 0.5}, {.weight = 0.5}},
                         .items = {{.posterior = irt::known({.b = -irt::logit(0.9)}), .domain = 0},
                                   {.posterior = irt::known({.b = -irt::logit(0.4)}), .domain = 1}}});
  double exact = 0.0;
  for (int easy = 10; easy <= 25; ++easy) {
    exact += pdf(boost::math::binomial(25, 0.9), easy) * (1.0 - cdf(boost::math::binomial(25, 0.4), 34 - easy));
  }
  CHECK_THAT(model.pass_probability_at(0.0), WithinAbs(exact, 0.01));
  CHECK(chance_with_accuracy({}, {.mean = 0.65}) > exact + 0.03);
}

TEST_CASE("with one domain and one sitting the ability is the exact posterior's", "[analytics][readiness]") {
  const std::size_t answers = GENERATE(0U, 1U, 8U, 40U, 150U, 3000U);
  irt::Random random(answers);
  ExamDesign design = random_exam_design({1.0}, 200, random);
  design.population = {.mean = 0.4, .sd = 1.3};
  VaryingLearner learner(design, {}, random);
  learner.sit(answers);
  std::vector<irt::ItemPosterior> items(design.items.size());
  std::ranges::transform(design.items, items.begin(), &ExamItem::posterior);

  const irt::GridDistribution exact = irt::ability_posterior(items, learner.counted.answers, design.population);
  const ExamModel model(design);
  const Forecast forecast = forecast_after(model, learner.counted);
  CHECK_THAT(forecast.ability, WithinAbs(exact.mean(), 0.03 * exact.sd()));
  CHECK_THAT(forecast.ability_se, WithinAbs(exact.sd(), 0.02 * exact.sd()));
  CHECK_THAT(forecast.pass_probability,
             WithinAbs(exact.expectation([&](double theta) { return model.pass_probability_at(theta); }), 0.025));
}

TEST_CASE("with one sitting the chance of a right answer is the exact posterior's", "[analytics][belief]") {
  const std::size_t answers = GENERATE(0U, 3U, 40U, 1000U);
  irt::Random random(answers);
  ExamDesign design = random_exam_design({1.0}, 50, random);
  design.population = {.mean = -0.3, .sd = 0.8};
  VaryingLearner learner(design, {}, random);
  learner.sit(answers);
  std::vector<irt::ItemPosterior> items(design.items.size());
  std::ranges::transform(design.items, items.begin(), &ExamItem::posterior);
  const irt::GridDistribution exact = irt::ability_posterior(items, learner.counted.answers, design.population);

  const ExamModel model(design);
  const Belief belief(model, learner.counted);
  for (std::size_t item = 0; item < items.size(); ++item) {
    const double expected = exact.expectation([&](double theta) { return irt::probability(items[item], theta); });
    CHECK_THAT(belief.chance_right(item), WithinAbs(expected, 0.005));
  }
}

TEST_CASE("a domain's expected score is the mean chance of its questions", "[analytics][belief]") {
  irt::Random random(17);
  ExamDesign design = random_exam_design({0.7, 0.3}, 60, random);
  design.slope_log_sd = GENERATE(0.0, 0.4);
  design.rates.sitting_sd = 0.1;
  VaryingLearner learner(design, {}, random);
  for (int sitting = 0; sitting < 4; ++sitting) {
    learner.sit(20);
    learner.level += 0.4;
  }
  const ExamModel model(design);
  const Belief belief(model, learner.counted);
  std::array<double, 2> means{};
  for (std::size_t item = 0; item < design.items.size(); ++item) {
    means.at(model.domain_of(item)) += belief.chance_right(item) / 30;
  }
  CHECK_THAT(forecast_exam(belief).domains[0].score.value, WithinAbs(means[0], 1e-3));
  CHECK_THAT(forecast_exam(belief).domains[1].score.value, WithinAbs(means[1], 1e-3));
}

TEST_CASE("extreme answers and items leave a finite forecast that is never certain", "[analytics][readiness]") {
  const double slope = GENERATE(-2.0, 0.0, 1.0, 50.0);
  const double difficulty = GENERATE(-40.0, 0.0, 40.0);
  const int right = GENERATE(0, 2500, 5000);
  const ExamModel model({.domains = {{.weight = 0.5}, {.weight = 0.5}},
                         .items = {{.posterior = irt::known({.a = slope, .b = difficulty})}},
                         .slope_log_sd = 0.3});
  CountedAnswers counted;
  for (int answer = 0; answer < 5000; ++answer) {
    counted.answers.emplace_back(0, answer < right);
  }
  counted.sittings.assign(5, {.answers = 1000});
  const Forecast forecast = forecast_after(model, counted);
  CAPTURE(slope, difficulty, right, forecast.ability, forecast.ability_se, forecast.pass_probability);
  CHECK((std::abs(forecast.ability) < 8.0 && forecast.ability_se > 0.01 && forecast.ability_se < 2.0));
  CHECK((forecast.pass_probability >= 0.001 && forecast.pass_probability <= 0.999));
  CHECK((forecast.score.low <= forecast.score.value && forecast.score.value <= forecast.score.high));
}

TEST_CASE("simulated learners pass as often as they are told, and score within their range", "[analytics][readiness]") {
  constexpr int kLearners = 8000;
  const std::size_t answers = GENERATE(6U, 40U);
  irt::Random random(7);
  const LearnerRates variation{.domain_sd = 0.6, .topic_sd = 0.5};
  const bool topics = GENERATE(false, true);
  const ExamModel model = model_with(random_exam_design({0.4, 0.3, 0.2, 0.1}, 400, random, topics), variation);
  std::vector<data::ExamResult> results;
  double covered = 0.0;
  for (int number = 0; number < kLearners; ++number) {
    VaryingLearner learner(model.design(), variation, random);
    learner.sit(answers);
    const Forecast forecast = forecast_after(model, learner.counted);
    const int right = learner.take_exam();
    results.push_back({.passed = right >= 35, .forecast = forecast.pass_probability});
    covered += forecast.score.low <= right / 50.0 && right / 50.0 <= forecast.score.high ? 1.0 : 0.0;
  }
  CHECK(track_record(results).calibration_error.value_or(1.0) < 0.02);
  CHECK_THAT(covered / kLearners, WithinAbs(0.90, 0.015));
}

TEST_CASE("each source of doubt widens the forecast", "[analytics][readiness]") {
  ExamDesign design{.domains = {{.weight = 0.5}, {.weight = 0.5}}};
  design.items = {{.posterior = irt::known({.b = -1.0}), .domain = 0},
                  {.posterior = irt::known({.b = -1.0}), .domain = 1}};
  std::vector<irt::Response> in_both;
  std::vector<irt::Response> in_one;
  for (std::size_t answer = 0; answer < 80; ++answer) {
    in_both.emplace_back(answer % 2, answer >= 24);
    in_one.emplace_back(0, answer >= 24);
  }
  const double plain = forecast_after(ExamModel(design), one_sitting(in_both, 0), 0).score_variance;

  SECTION("an untested domain") {
    const Forecast forecast = forecast_after(ExamModel(design), one_sitting(in_one));
    CHECK(forecast.score_variance > 1.2 * plain);
    CHECK(forecast.domains[1].accuracy_sd > 1.5 * forecast.domains[0].accuracy_sd);
  }
  SECTION("a year without practice") {
    CHECK(forecast_after(ExamModel(design), one_sitting(in_both, 0), 365 * 86400).score_variance > 2.0 * plain);
  }
  SECTION("doubt about the items") {
    design.items[0].posterior.intercept_variance = 0.5;
    CHECK(forecast_after(ExamModel(design), one_sitting(in_both)).score_variance > 1.2 * plain);
  }
}

TEST_CASE("doubt about the bank's discrimination leaves a typical learner's score alone", "[analytics][readiness]") {
  irt::Random random(5);
  ExamDesign design = random_exam_design({1.0}, 100, random);
  const Forecast sure = forecast_after(ExamModel(design), {});
  design.slope_log_sd = 0.5;
  const Forecast unsure = forecast_after(ExamModel(design), {});
  CHECK_THAT(unsure.score.value, WithinAbs(sure.score.value, 0.005));
  CHECK(unsure.score_variance != sure.score_variance);
}

TEST_CASE("a learner who improves among others who do not is still followed", "[analytics][readiness]") {
  constexpr int kLearners = 300;
  irt::Random random(13);
  const LearnerRates steady{.domain_sd = 0.0, .topic_sd = 0.0, .sitting_sd = 0.08};
  const ExamModel model = model_with(random_exam_design({1.0}, 400, random), steady);
  double covered = 0.0;
  for (int number = 0; number < kLearners; ++number) {
    VaryingLearner learner(model.design(), steady, random);
    learner.level -= 0.5;
    for (int sitting = 0; sitting < 10; ++sitting) {
      learner.level += 1.0 / 9.0;
      learner.sit(25);
    }
    const Forecast forecast = forecast_after(model, learner.counted);
    covered += std::abs(forecast.ability - learner.level) < irt::kZ90 * forecast.ability_se ? 1.0 : 0.0;
  }
  CHECK(covered / kLearners > 0.8);
}

TEST_CASE("the plan puts the weak topic and its domain first", "[analytics][readiness]") {
  irt::Random random(2);
  const ExamModel model(random_exam_design({0.5, 0.5}, 300, random, true));
  std::vector<irt::Response> answers;
  answers.reserve(90);
  for (std::size_t item = 0; item < 90; ++item) {
    answers.emplace_back(item, item % 6 != 3 && item % 7 != 0);
  }
  const CountedAnswers counted = one_sitting(answers);
  const Forecast forecast = forecast_after(model, counted);
  const Advice advice = advise(Belief(model, counted), counted, forecast);

  CHECK(advice.domains.front().name == "domain 1");
  CHECK(advice.domains.front().pass_probability > advice.domains.back().pass_probability);
  CHECK(advice.domains.back().pass_probability >= forecast.pass_probability);
  CHECK(advice.topics.front().name == "topic 3");
  CHECK(advice.topics.front().accuracy.value > 0.3);  // None of 15 right, but shrunk toward the rest.
  CHECK(advice.trend.back().pass_probability == forecast.pass_probability);
}

TEST_CASE("nobody is ready while a fifth of the exam is untested", "[analytics][readiness]") {
  const auto [untested, verdict] = GENERATE(std::pair{0.19, Verdict::ready}, std::pair{0.2, Verdict::too_early});
  const std::uint32_t domain_of_second = GENERATE(0U, 1U);  // The bank may lack the untested domain altogether.
  const ExamModel model(
      {.domains = {{.weight = 1.0 - untested}, {.weight = untested}},
       .items = {{.posterior = irt::known({})}, {.posterior = irt::known({}), .domain = domain_of_second}}});
  const Forecast forecast = forecast_after(model, one_sitting(std::vector(60, irt::Response(0, true))));
  CHECK(forecast.pass_probability > 0.95);
  CHECK(forecast.verdict == verdict);
}

TEST_CASE("one answer does not test a domain that is three tenths of the exam", "[analytics][readiness]") {
  const ExamModel model({.domains = {{.weight = 0.7}, {.weight = 0.3}},
                         .items = {{.posterior = irt::known({})}, {.posterior = irt::known({}), .domain = 1}}});
  std::vector answers(60, irt::Response(0, true));
  for (const Verdict verdict : {Verdict::too_early, Verdict::too_early, Verdict::ready}) {
    answers.emplace_back(1, true);
    CHECK(forecast_after(model, one_sitting(answers)).verdict == verdict);
  }
}

TEST_CASE("a learner who was steady for weeks and comes back transformed is believed", "[analytics][readiness]") {
  const ExamModel model({.domains = {{.weight = 1.0}},
                         .items = {{.posterior = irt::known({})}},
                         .rates = {.sitting_sd = 0.02, .pace_sd = 0.01}});
  CountedAnswers counted{.sittings = std::vector<Sitting>(30, {.answers = 30})};
  for (int answer = 0; answer < 900; ++answer) {
    counted.answers.emplace_back(0, answer % 5 < 3);
  }
  CHECK(forecast_after(model, counted).verdict == Verdict::not_yet);
  counted.answers.insert(counted.answers.end(), 65, {0, true});
  counted.sittings.push_back({.answers = 65});
  CHECK(forecast_after(model, counted).verdict == Verdict::ready);
}

TEST_CASE("chances are put in plain words and never as certain", "[analytics][readiness]") {
  CHECK(wording::odds(0.81) == "about 4 in 5");
  CHECK(wording::odds(0.999) == "better than 19 in 20");
  CHECK(wording::odds(0.001) == "less than 1 in 20");
  CHECK(wording::percent_range({.low = 0.0, .high = 1.0}) == "1–99%");
}

}  // namespace ogive::analytics
