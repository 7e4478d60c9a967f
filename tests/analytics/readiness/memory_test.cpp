#include "ogive/analytics/readiness/memory.hpp"

#include "ogive/irt/quadrature.hpp"
#include "ogive/tests/analytics/simulated_learner.hpp"
#include "ogive/tests/support/catch.hpp"

namespace ogive::analytics {
namespace {

using data::kSecondsPerDay;
using tests::WithinAbs;

ExamModel even_bank(const LearnerRates& rates = {}) {
  return ExamModel({.domains = {{.weight = 1.0}},
                    .items = std::vector<ExamItem>(100, {.posterior = irt::known({})}),
                    .rates = rates});
}

/// The first 30 questions, every other one right.
StudyRecord half_right() {
  StudyRecord record;
  record.begin(0);
  for (std::size_t item = 0; item < 30; ++item) {
    record.add({item, item % 2 == 0});
  }
  return record;
}

void repeat_all(StudyRecord& record, std::int64_t time, std::size_t right) {
  record.begin(time);
  for (std::size_t item = 0; item < 30; ++item) {
    record.add({item, (item * 7) % 30 < right});
  }
}

TEST_CASE("meetings give the gap in time where there is a clock, and otherwise in answers", "[analytics][memory]") {
  Meetings meetings;
  CHECK_FALSE(meetings.recall(4, 0).is_repeat());
  meetings.note({4, false}, 100);
  meetings.note({4, true}, 200);
  meetings.note({5, false}, {});
  const Recollection timed = meetings.recall(4, 1200);
  CHECK((timed.meetings == 2 && timed.timed && !timed.missed_last));
  CHECK_THAT(timed.log_gap, WithinAbs(std::log(1000.0), 1e-6));
  CHECK_THAT(timed.missed, WithinAbs(0.85 / 1.85, 1e-6));
  CHECK_THAT(meetings.recall(4, {}).log_gap, WithinAbs(std::log(2.0), 1e-6));
  CHECK_FALSE(meetings.recall(5, 1200).timed);
}

TEST_CASE("by default memory grows with meetings and fades with time", "[analytics][memory]") {
  const ExamModel model = even_bank();
  const Belief belief(model, half_right().counted);
  const auto chance = [&](std::uint16_t meetings, double seconds) {
    return belief.chance_right(0,
                               {.meetings = meetings, .timed = true, .log_gap = static_cast<float>(std::log(seconds))});
  };
  CHECK(chance(1, 60) > 0.99);
  CHECK(chance(1, kSecondsPerDay) > chance(1, 20 * kSecondsPerDay));
  CHECK(chance(4, 20 * kSecondsPerDay) > chance(1, 20 * kSecondsPerDay));
  CHECK_THAT(chance(1, 365 * kSecondsPerDay), WithinAbs(belief.chance_right(0), 0.1));
}

TEST_CASE("a right answer a minute after the key says nothing, and a miss says much", "[analytics][memory]") {
  LearnerRates rates;
  rates.memory.recall.after_time[0] = GENERATE(6.0, 1.0);
  const ExamModel model = even_bank(rates);
  const double before = Belief(model, half_right().counted).ability().mean;
  StudyRecord recalled = half_right();
  StudyRecord missed = half_right();
  repeat_all(recalled, 60, 30);
  repeat_all(missed, 60, 20);
  CHECK_THAT(Belief(model, recalled.counted).ability().mean, WithinAbs(before, 1e-9));
  CHECK(Belief(model, missed.counted).ability().mean < before - 0.1);
}

TEST_CASE("learning the answers by heart earns next to nothing", "[analytics][memory]") {
  // The second rates are those of a class that improves daily and remembers little.
  const LearnerRates rates = GENERATE(
      LearnerRates(),
      LearnerRates{
          .sitting_gain = 0.04,
          .sitting_sd = 0.02,
          .memory = {.recall = {.after_time = {1.0, 0.8, 0.5, 0.4, -0.3, -2.0}}, .boost = {}, .learner_sd = 0.1}});
  const ExamModel model = even_bank(rates);
  StudyRecord record = half_right();
  const double before = forecast_after(model, record.counted).pass_probability;
  for (const std::int64_t day : {1, 2, 3}) {
    repeat_all(record, day * kSecondsPerDay, 30);
  }
  CHECK_THAT(forecast_after(model, record.counted).pass_probability, WithinAbs(before, 0.03));
}

TEST_CASE("one answer moves the belief as the exact posterior would", "[analytics][memory]") {
  const bool right = GENERATE(false, true);
  const irt::ItemPosterior item = irt::known({.a = GENERATE(0.6, 1.5), .b = GENERATE(-1.0, 0.8), .c = 0.2});
  constexpr double kRecalled = 0.6;
  const LearnerRates rates{
      .start_mean = 0.3,
      .start_sd = 0.7,
      .memory = {
          .recall = {.after_answers = {irt::logit(kRecalled)}}, .boost = {.after_answers = {0.5}}, .learner_sd = 0.0}};
  const ExamModel model = even_bank(rates);
  LevelFilter filter(model, rates);
  const Reading reading = filter.absorb({0, right}, item, {.meetings = 1});

  const irt::GridDistribution prior = irt::normal_grid({0.3, 0.7}, 201);
  const auto chance = [&](double level) { return std::lerp(irt::probability(item, level + 0.5), 1.0, kRecalled); };
  const auto likelihood = [&](double level) { return right ? chance(level) : 1.0 - chance(level); };
  const double evidence = prior.expectation(likelihood);
  const double mean = prior.expectation([&](double level) { return level * likelihood(level); }) / evidence;
  const double square = prior.expectation([&](double level) { return level * level * likelihood(level); }) / evidence;
  CHECK_THAT(reading.chance_right, WithinAbs(prior.expectation(chance), 0.004));
  CHECK_THAT(filter.levels().level(0).mean, WithinAbs(mean, 0.01 + 0.1 * std::abs(mean - 0.3)));
  CHECK_THAT(filter.levels().level(0).sd, WithinAbs(std::sqrt(square - mean * mean), 0.03));
}

TEST_CASE("the joint normal takes the steps of a Kalman filter", "[analytics][memory]") {
  JointNormal states(2);
  states.covariance(0, 0) = 1.0;
  states.covariance(1, 1) = 4.0;
  states.mean(1) = 1.0;
  states.carry(1, 0.5, 1);  // Now x0 has mean 0.5, variance 2, and covariance 2 with x1.
  CHECK(states.covariance({{.state = 0}}, {{.state = 0}, {.state = 1}}) == 4.0);
  // Seeing x0 + noise = 3.5, with a noise variance of 1, has a pull of 3 / 3 and a precision of 1 / 3.
  states.observe({{.state = 0}}, 1.0, 1.0 / 3.0);
  CHECK_THAT(states.mean(1), WithinAbs(3.0, 1e-12));
  CHECK_THAT(states.covariance(1, 1), WithinAbs(4.0 - 4.0 / 3.0, 1e-12));
  states.fade(1, 0.5, 1.0);
  CHECK_THAT(states.covariance(1, 1), WithinAbs(2.0 / 3.0 + 1.0, 1e-12));
  CHECK_THAT(states.covariance(1, 0), WithinAbs(1.0 / 3.0, 1e-12));
}

}  // namespace
}  // namespace ogive::analytics
