#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/binomial.hpp>

#include "ogive/analytics/readiness/advice.hpp"
#include "ogive/analytics/readiness/learn_variation.hpp"
#include "ogive/analytics/reports/wording.hpp"
#include "ogive/irt/random.hpp"
#include "ogive/irt/scoring.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {
namespace {

using tests::WithinAbs;

double chance_with_accuracy(const PassRule& rule, const ShareMoments& accuracy) {
  return ScoreDistribution(rule.questions, after_draw(accuracy, rule.questions)).pass_probability(rule);
}

/// Items are dealt in turn to the domains, and to three topics in each.
ExamDesign random_exam_design(const std::vector<double>& weights, std::size_t items, irt::Random& random) {
  ExamDesign design;
  for (const double weight : weights) {
    design.domains.push_back({.name = "domain " + std::to_string(design.domains.size()), .weight = weight});
  }
  for (std::size_t topic = 0; topic < 3 * weights.size(); ++topic) {
    design.topics.push_back("topic " + std::to_string(topic));
  }
  for (std::size_t item = 0; item < items; ++item) {
    design.items.push_back(
        {.posterior = irt::known({.a = std::exp(random.normal(0.2, 0.3)), .b = random.normal(-0.6, 1.0), .c = 0.2}),
         .domain = static_cast<std::uint32_t>(item % weights.size()),
         .topics = {static_cast<std::uint32_t>(item % design.topics.size())}});
  }
  return design;
}

/// A learner whose levels vary as `variation` says.
class VaryingLearner {
 public:
  VaryingLearner(const ExamDesign& design, const LevelVariation& variation, irt::Random& random)
      : design_(&design), random_(&random) {
    double shared = 1.0;
    for (const ExamDomain& domain : design.domains) {
      shared -= std::pow(domain.weight * variation.domain_sd, 2);
      domain_offsets.push_back(random.normal(0.0, variation.domain_sd));
    }
    level = random.normal(0.0, std::sqrt(shared));
    for (std::size_t topic = 0; topic < design.topics.size(); ++topic) {
      topic_offsets.push_back(random.normal(0.0, variation.topic_sd));
    }
  }

  bool answers_right(std::size_t index) {
    const ExamItem& item = design_->items[index];
    return random_->chance(
        irt::probability(item.posterior, level + domain_offsets[item.domain] + topic_offsets[item.topics.front()]));
  }

  void sit(std::size_t answers) {
    for (std::size_t count = 0; count < answers; ++count) {
      const std::size_t item = random_->below(design_->items.size());
      counted.answers.emplace_back(item, answers_right(item));
    }
    counted.sittings.push_back({.answers = answers});
  }

  /// The number right on an exam drawn by the domains' weights.
  int take_exam() {
    const std::size_t domains = design_->domains.size();
    int right = 0;
    for (std::size_t domain = 0; domain < domains; ++domain) {
      for (long left = std::lround(design_->domains[domain].weight * design_->rule.questions); left > 0; --left) {
        right += answers_right(domain + domains * random_->below(design_->items.size() / domains)) ? 1 : 0;
      }
    }
    return right;
  }

  double level = 0.0;
  std::vector<double> domain_offsets;
  std::vector<double> topic_offsets;
  CountedAnswers counted;

 private:
  const ExamDesign* design_;
  irt::Random* random_;
};

Forecast forecast_after(const ExamModel& model, const CountedAnswers& counted, std::optional<std::int64_t> now = {}) {
  return forecast_exam(Belief(model, counted, now));
}

ExamModel model_with(ExamDesign design, const LevelVariation& variation) {
  design.variation = variation;
  return ExamModel(std::move(design));
}

CountedAnswers one_sitting(const std::vector<irt::Response>& answers, std::optional<std::int64_t> time = {}) {
  return {.answers = answers, .sittings = {{.answers = answers.size(), .time = time}}};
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
  for (const irt::ItemPosterior& item : items) {
    const double expected = exact.expectation([&](double theta) { return irt::probability(item, theta); });
    CHECK_THAT(belief.chance_right(item, 0), WithinAbs(expected, 0.005));
  }
}

TEST_CASE("a domain's expected score is the mean chance of its questions", "[analytics][belief]") {
  irt::Random random(17);
  ExamDesign design = random_exam_design({0.7, 0.3}, 60, random);
  design.slope_log_sd = GENERATE(0.0, 0.4);
  design.variation.sitting_sd = 0.1;
  VaryingLearner learner(design, {}, random);
  for (int sitting = 0; sitting < 4; ++sitting) {
    learner.sit(20);
    learner.level += 0.4;
  }
  const ExamModel model(design);
  const Belief belief(model, learner.counted);
  std::array<double, 2> means{};
  for (const ExamItem& item : design.items) {
    means.at(item.domain) += belief.chance_right(item.posterior, item.domain) / 30;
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
  const LevelVariation variation{.domain_sd = 0.6, .topic_sd = 0.0};
  const ExamModel model = model_with(random_exam_design({0.4, 0.3, 0.2, 0.1}, 400, random), variation);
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

TEST_CASE("the variation between domains, topics and sittings is recovered from answers", "[analytics][readiness]") {
  const LevelVariation truth =
      GENERATE(LevelVariation{.domain_sd = 0.6, .topic_sd = 0.0, .sitting_gain = 0.2, .sitting_sd = 0.35},
               LevelVariation{.domain_sd = 0.15, .topic_sd = 0.0, .sitting_gain = 0.0, .sitting_sd = 0.1},
               LevelVariation{.domain_sd = 0.0, .topic_sd = 0.6, .sitting_gain = 0.0, .sitting_sd = 0.1});
  irt::Random random(11);
  const ExamModel model(random_exam_design({0.25, 0.25, 0.25, 0.25}, 240, random));
  std::vector<CountedAnswers> learners;
  for (int number = 0; number < 300; ++number) {
    VaryingLearner learner(model.design(), truth, random);
    for (int sitting = 0; sitting < 4; ++sitting) {
      learner.sit(40);
      learner.level += random.normal(truth.sitting_gain, truth.sitting_sd);
    }
    learners.push_back(learner.counted);
  }
  data::CalibrationSummary learned;
  learn_variation(model, learners, learned);
  // A domain's level also takes in the mean of its three topics.
  CHECK_THAT(learned.domain_sd.value_or(9), WithinAbs(std::hypot(truth.domain_sd, truth.topic_sd / std::sqrt(3)), 0.1));
  CHECK_THAT(learned.topic_sd.value_or(9), WithinAbs(truth.topic_sd, 0.15));
  CHECK_THAT(learned.sitting_gain.value_or(9), WithinAbs(truth.sitting_gain, 0.04));
  CHECK_THAT(learned.sitting_sd.value_or(9), WithinAbs(truth.sitting_sd, 0.07));
  CHECK_FALSE(learned.monthly_sd.has_value());
}

TEST_CASE("a learner who improves among others who do not is still followed", "[analytics][readiness]") {
  constexpr int kLearners = 300;
  irt::Random random(13);
  const LevelVariation steady{.domain_sd = 0.0, .topic_sd = 0.0, .sitting_sd = 0.08};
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
  const ExamModel model(random_exam_design({0.5, 0.5}, 300, random));
  std::vector<irt::Response> answers;
  for (std::size_t item = 0; item < 90; ++item) {
    answers.emplace_back(item, item % 6 != 3 && item % 7 != 0);
  }
  const CountedAnswers counted = one_sitting(answers);
  const Forecast forecast = forecast_after(model, counted);
  const Advice advice = advise(Belief(model, counted), counted, forecast);

  CHECK(advice.domains.front().name == "domain 1");
  CHECK(advice.domains.front().pass_probability > advice.domains.back().pass_probability);
  CHECK(advice.domains.back().pass_probability > forecast.pass_probability);
  CHECK(advice.topics.front().name == "topic 3");
  CHECK(advice.topics.front().accuracy.value > 0.3);  // None of 15 right, but shrunk toward the rest.
  CHECK(advice.trend.back().pass_probability == forecast.pass_probability);
}

TEST_CASE("chances are put in plain words and never as certain", "[analytics][readiness]") {
  CHECK(wording::odds(0.81) == "about 4 in 5");
  CHECK(wording::odds(0.999) == "better than 19 in 20");
  CHECK(wording::odds(0.001) == "less than 1 in 20");
  CHECK(wording::percent_range({.low = 0.0, .high = 1.0}) == "1–99%");
}

}  // namespace ogive::analytics
