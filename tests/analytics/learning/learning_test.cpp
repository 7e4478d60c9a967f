#include <algorithm>

#include "ogive/analytics/learning/exam_gap.hpp"
#include "ogive/analytics/learning/rate_fit.hpp"
#include "ogive/analytics/learning/suspects.hpp"
#include "ogive/tests/analytics/simulated_learner.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {
namespace {

using tests::WithinAbs;

std::vector<irt::ItemPosterior> curves_of(const ExamModel& model) {
  std::vector<irt::ItemPosterior> items(model.design().items.size());
  std::ranges::transform(model.design().items, items.begin(), &ExamItem::posterior);
  return items;
}

LearnerRates learned_from(const ExamModel& model, const std::vector<CountedAnswers>& learners, unsigned shown) {
  std::vector<const CountedAnswers*> sample(learners.size());
  std::ranges::transform(learners, sample.begin(), [](const CountedAnswers& one) { return &one; });
  return fit_rates(model, sample, {.items = curves_of(model)}, {.shown = shown, .most_steps = 6}).rates;
}

TEST_CASE("the variation between domains, topics and sittings is recovered from answers", "[analytics][learning]") {
  const LearnerRates truth =
      GENERATE(LearnerRates{.domain_sd = 0.6, .topic_sd = 0.1, .sitting_gain = 0.2, .sitting_sd = 0.35},
               LearnerRates{.domain_sd = 0.1, .topic_sd = 0.6, .sitting_gain = 0.0, .sitting_sd = 0.1});
  irt::Random random(11);
  const ExamModel model(random_exam_design({0.5, 0.5}, 240, random, true));
  std::vector<CountedAnswers> learners;
  for (int number = 0; number < 200; ++number) {
    VaryingLearner learner(model.design(), truth, random);
    for (int sitting = 0; sitting < 4; ++sitting) {
      learner.sit(40);
      learner.level += random.normal(truth.sitting_gain, truth.sitting_sd);
    }
    learners.push_back(learner.counted);
  }
  const LearnerRates learned = learned_from(model, learners, kDomainsShown | kTopicsShown | kSittingsShown);
  CHECK_THAT(learned.domain_sd, WithinAbs(truth.domain_sd, 0.15));
  CHECK_THAT(learned.topic_sd, WithinAbs(truth.topic_sd, 0.15));
  CHECK_THAT(learned.sitting_gain, WithinAbs(truth.sitting_gain, 0.04));
  CHECK_THAT(learned.sitting_sd, WithinAbs(truth.sitting_sd, 0.08));
  CHECK(learned.monthly_sd == LearnerRates().monthly_sd);
}

TEST_CASE("the form of memory is learned: here only a miss is remembered", "[analytics][learning]") {
  irt::Random random(3);
  const ExamModel model(random_exam_design({1.0}, 60, random));
  std::vector<CountedAnswers> learners;
  for (int number = 0; number < 120; ++number) {
    VaryingLearner learner(model.design(), {}, random);
    StudyRecord record;
    for (const std::int64_t day : {0, 5}) {
      record.begin(day * data::kSecondsPerDay);
      for (std::size_t item = 0; item < 60; ++item) {
        record.add({item, (record.recall(item).missed_last && random.chance(0.7)) || learner.answers_right(item)});
      }
    }
    learners.push_back(record.counted);
  }
  const ExamModel learned =
      model_with(model.design(), learned_from(model, learners, kRepeatsShown | kTimedRepeatsShown));
  const Belief belief(learned);
  for (const bool missed : {false, true}) {
    const Recollection once{.meetings = 1,
                            .timed = true,
                            .missed_last = missed,
                            .log_gap = std::log(5.0F * data::kSecondsPerDay),
                            .missed = missed ? 1.0F : 0.0F};
    double surplus = 0.0;
    for (std::size_t item = 0; item < 60; ++item) {
      surplus += (belief.chance_right(item, once) - std::lerp(belief.chance_right(item), 1.0, missed ? 0.7 : 0.0)) / 60;
    }
    CHECK_THAT(surplus, WithinAbs(0.0, 0.025));
  }
}

TEST_CASE("stored rates come back, and those that the log did not show keep their defaults", "[analytics][learning]") {
  data::CalibrationSummary summary;
  store_rates({.domain_sd = 0.5, .sitting_gain = 0.3, .memory = {.learner_sd = 0.2}}, kDomainsShown | kRepeatsShown,
              summary);
  CHECK(summary.domain_sd == 0.5);
  CHECK_FALSE(summary.sitting_gain.has_value());
  CHECK(rates_of(summary).memory.learner_sd == 0.2);
  CHECK(rates_of(summary).sitting_gain == 0.0);
}

TEST_CASE("results on the real exam show how much harder it is", "[analytics][learning]") {
  const double harder = GENERATE(0.0, 0.7, -0.5);
  irt::Random random(5);
  const ExamModel model(random_exam_design({1.0}, 200, random));
  ExamGap gap;
  gap.add(Belief(model), true);
  CHECK(gap.results() == 0);  // It was too early to forecast that one.
  for (int number = 0; number < 400; ++number) {
    VaryingLearner learner(model.design(), {}, random);
    learner.sit(60);
    learner.level -= harder;
    gap.add(Belief(model, learner.counted), learner.take_exam() >= 35);
    if (number == 0) {
      CHECK((std::abs(gap.estimate().mean) < 0.3 && gap.estimate().sd < 0.5));
    }
  }
  CHECK_THAT(gap.estimate().mean, WithinAbs(harder, 2.5 * gap.estimate().sd));
  CHECK(gap.estimate().sd < 0.07);
}

TEST_CASE("clickers, copiers and speeders are found, and honest learners are not", "[analytics][learning]") {
  constexpr std::size_t kItems = 200;
  constexpr std::size_t kHonest = 500;
  irt::Random random(9);
  const ExamModel model(random_exam_design({1.0}, kItems, random));
  irt::Responses log(kItems);
  const auto add = [&](const auto& is_right) {
    std::vector<irt::Response> answers;
    answers.reserve(kItems);
    for (std::size_t item = 0; item < kItems; ++item) {
      answers.emplace_back(item, is_right(item));
    }
    log.add_learner(answers);
  };
  for (std::size_t number = 0; number <= kHonest; ++number) {
    VaryingLearner learner(model.design(), {}, random);
    add([&](std::size_t item) { return learner.answers_right(item); });
  }
  add([&](std::size_t) { return random.chance(0.25); });
  add([](std::size_t) { return true; });
  std::vector<std::size_t> too_fast(log.learner_count(), 5);
  too_fast[kHonest] = 300;

  const std::vector<Suspect> suspects = find_suspects({log, too_fast, curves_of(model), std::vector(kItems, 0.25), {}});
  REQUIRE(suspects.size() == 3);
  CHECK((suspects[0].learner == kHonest && suspects[0].reason == Suspicion::impossible_speed));
  CHECK(suspects[1].reason == Suspicion::random_clicking);
  CHECK((suspects[2].reason == Suspicion::copied_keys && suspects[2].right == kItems));
}

}  // namespace
}  // namespace ogive::analytics
